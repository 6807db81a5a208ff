#!/bin/sh
# Copies the API explorers' builds and licences from npm into the gateway.
set -eu
target=$(cd "$(dirname "$0")/../gateway/dealsift_gateway/web/static/vendor" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

vendor() {
    package=$1 version=$2
    shift 2
    rm -rf package
    tar xzf "$(npm pack --silent "$package@$version")"
    for file in "$@"; do
        gzip -9 --no-name <"package/$file" >"$target/$(basename "$file").gz"
    done
    for notice in LICENSE NOTICE $(printf '%s.LICENSE.txt ' "$@"); do
        if [ -f "package/$notice" ]; then cat "package/$notice"; fi
    done >"$target/$package.LICENSE"
}

vendor graphiql 3.9.0 graphiql.min.js graphiql.min.css
vendor react 18.3.1 umd/react.production.min.js
vendor react-dom 18.3.1 umd/react-dom.production.min.js
vendor swagger-ui-dist 5.35.0 swagger-ui-bundle.js swagger-ui.css
