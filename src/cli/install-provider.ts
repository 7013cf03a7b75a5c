// evalform install-provider
import { installProvider } from "../engine/plugin/install";
import { print } from "./shared/output";

export function install(): void {
  installProvider(process.cwd());
  print(
    'Placed the provider under terraform.d/, and its entry in .terraform.lock.hcl. Next: "terraform init" or "tofu init".',
  );
}
