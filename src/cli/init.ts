// evalform init
import { initProject, type InitOptions } from "../features/init";
import { renderInit } from "../features/init/text";
import { print } from "./shared/output";
import { terminal } from "./shared/terminal";

export async function init(options: InitOptions): Promise<void> {
  print(renderInit(await initProject(options, terminal)));
}
