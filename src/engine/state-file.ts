// Our objects in a state, as the engine stores it.
import { withoutTemplates } from "./hcl/syntax";
import { kindOf } from "./plan-json";

export interface StoredObject {
  type: string;
  address: string;
  id: string;
  name: string;
  workspaceId: string;
  /** Whether the attribute is marked, or a part of it. */
  sensitive(attribute: string): boolean;
  /** Such as `provider["terraform.local/evalform/evalform"].staging`. */
  provider: string;
}

interface Instance {
  index_key?: string | number;
  attributes: { id: string; name: string; workspace_id: string };
  sensitive_attributes?: { value: unknown }[][];
}

interface StateFile {
  encrypted_data?: string;
  resources?: {
    module?: string;
    mode: string;
    type: string;
    name: string;
    provider: string;
    instances: Instance[];
  }[];
}

export function indexOf(key: Instance["index_key"]): string {
  return key === undefined ? "" : `[${withoutTemplates(JSON.stringify(key))}]`;
}

/** Null for a state that is encrypted or damaged. */
export function objectsIn(text: string): StoredObject[] | null {
  try {
    const { encrypted_data, resources = [] } = JSON.parse(text.trim() || "{}") as StateFile;
    if (encrypted_data) return null;
    return resources
      .filter(({ mode, type }) => mode === "managed" && kindOf(type) !== "other")
      .flatMap(({ module, type, name, provider, instances }) =>
        instances.map(({ index_key, attributes, sensitive_attributes = [] }) => ({
          type,
          address: `${module ? `${module}.` : ""}${type}.${name}${indexOf(index_key)}`,
          id: attributes.id,
          name: attributes.name,
          workspaceId: attributes.workspace_id,
          sensitive: (attribute: string) =>
            sensitive_attributes.some(([step]) => !step || step.value === attribute),
          provider,
        })),
      );
  } catch {
    return null;
  }
}
