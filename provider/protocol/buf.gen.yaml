version: v2
inputs:
  - directory: provider/protocol
plugins:
  - local: protoc-gen-es
    out: provider/protocol/generated
    opt: target=ts
