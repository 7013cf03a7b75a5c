# A tag vX.Y.Z becomes a GitHub release, from which both registries take the provider. See docs/install.md.
name: release

on:
  push:
    tags: ["v*"]

permissions: {}

# Three jobs, so that the tests get no right to write, and no npm package runs on the machine that holds the key.
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
        with:
          node-version: 20
          package-manager-cache: false
      - name: Check the tag
        run: |
          version=$(node -p 'require("./package.json").version')
          test "$GITHUB_REF_NAME" = "v$version" || { echo "The tag is $GITHUB_REF_NAME, but package.json says $version."; exit 1; }
      - run: npm ci --ignore-scripts
      - run: npm test

  build:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
        with:
          node-version: 20
          package-manager-cache: false
      - run: npm ci --ignore-scripts
      - run: npm run release
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tar -cf "release/evalform-${GITHUB_REF_NAME#v}-mirror.tar" -C release mirror
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes release/*evalform*

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: release
    permissions:
      contents: write
    steps:
      - name: Sign and publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          GPG_PRIVATE_KEY: ${{ secrets.GPG_PRIVATE_KEY }}
          GPG_PASSPHRASE: ${{ secrets.GPG_PASSPHRASE }}
        run: |
          test -n "$GPG_PRIVATE_KEY" || { echo "The secret GPG_PRIVATE_KEY is not set."; exit 1; }
          printenv GPG_PRIVATE_KEY | gpg --batch --import
          gh release download "$GITHUB_REF_NAME" --pattern '*_SHA256SUMS'
          printenv GPG_PASSPHRASE | gpg --batch --pinentry-mode loopback --passphrase-fd 0 --detach-sign ./*_SHA256SUMS
          gh release upload "$GITHUB_REF_NAME" --clobber ./*_SHA256SUMS.sig
          gh release edit "$GITHUB_REF_NAME" --draft=false
