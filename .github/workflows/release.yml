# A tag vX.Y.Z becomes a GitHub release, from which both registries take the provider. See docs/install.md.
name: release

on:
  push:
    tags: ["v*"]

permissions: {}

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    environment: release
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
        with:
          node-version: 20
      - name: Check the tag
        run: |
          version=$(node -p 'require("./package.json").version')
          test "$GITHUB_REF_NAME" = "v$version" || { echo "The tag is $GITHUB_REF_NAME, but package.json says $version."; exit 1; }
      - run: npm ci --ignore-scripts
      - run: npm test
      - name: Build and sign
        env:
          GPG_PRIVATE_KEY: ${{ secrets.GPG_PRIVATE_KEY }}
          GPG_PASSPHRASE: ${{ secrets.GPG_PASSPHRASE }}
        run: |
          test -n "$GPG_PRIVATE_KEY" || { echo "The secret GPG_PRIVATE_KEY is not set."; exit 1; }
          printenv GPG_PRIVATE_KEY | gpg --batch --import
          unset GPG_PRIVATE_KEY
          key=$(gpg --list-secret-keys --with-colons | awk -F: '$1 == "fpr" { print $10; exit }')
          npm run release -- --sign "$key"
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tar -cf "release/evalform-${GITHUB_REF_NAME#v}-mirror.tar" -C release mirror
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes release/*evalform*
