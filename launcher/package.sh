# shellcheck shell=bash disable=SC2154 # root comes from the launcher
# Packs a release: the launcher with the built probe and jar, which runs without Maven or a compiler.

make_archive() {
  (($# == 0)) || {
    say "rugwatch: package takes no arguments"
    return 2
  }
  require build
  build_if_stale
  local name
  name=$(basename "$root"/target/quarkus-app/app/rugwatch-*.jar .jar)
  local archive=$root/target/$name-linux-x86_64.tar.gz
  tar --create --gzip --file "$archive" --directory "$root" --owner=0 --group=0 --sort=name --transform "s,^,$name/," \
    rugwatch jvm.options launcher LICENSE README.md bpf corpus docs feed sandbox-image target/bpf target/quarkus-app
  printf '%s\n' "$archive"
}
