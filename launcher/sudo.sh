# shellcheck shell=bash
# Running as root with the user's settings.

# Puts sudo before $command. The environment goes in a file: sudo-rs ignores a bare --preserve-env, and a secret that
# is named on sudo's command line ends up in the system's log.
through_sudo() {
  local file
  # Now, since a password cannot be asked for from the background, and a refusal would leave the file behind.
  sudo true || fail "sudo refused; run this as root"
  file=$(mktemp -p "${XDG_RUNTIME_DIR:-/tmp}")
  env -0 >"$file"
  # shellcheck disable=SC2016 # for the inner shell
  command=(sudo "$BASH" --norc -c '
    mapfile -d "" -t given <"$1" && rm "$1" || exit 4
    for variable in "${given[@]}"; do
      [[ $variable == @(SUDO_*|USER=*|LOGNAME=*) ]] || export -- "$variable" 2>/dev/null
    done
    exec "${@:2}"' rugwatch "$file" "${command[@]}")
}
