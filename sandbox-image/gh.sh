#!/bin/sh
# Stands in for the GitHub command line, which packages ask for the user's token.
if [ "${1-} ${2-}" = "auth token" ]; then
  while read -r key value; do
    [ "$key" != oauth_token: ] || echo "$value"
  done <"$HOME/.config/gh/hosts.yml"
fi
