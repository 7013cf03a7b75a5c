// `evalform/testing`: the local workspace, for users' own tests.
export * from "./workspace";
