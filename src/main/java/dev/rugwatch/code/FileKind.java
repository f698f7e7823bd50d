package dev.rugwatch.code;

import dev.rugwatch.model.Labelled;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a file of a package is, going by its name and first bytes. */
public enum FileKind implements Labelled {
    JAVASCRIPT,
    TYPESCRIPT,
    PYTHON,
    /** Machine code, WebAssembly or bytecode. */
    BINARY,
    /** For a shell. */
    SCRIPT,
    /** For people, or for an installer, whose work a scan sees. It counts only if it turns out to be code. */
    DOCUMENT,
    DATA;

    private static final Pattern MACHINE_CODE = Pattern.compile(
            "(?s)(\u007FELF|\0asm|MZ.{0,60}\0|[\u00CE\u00CF]\u00FA\u00ED\u00FE|\u00CA\u00FE\u00BA\u00BE).*");
    private static final Pattern DOCUMENTS = Pattern.compile(
            "(?is).*\\.(map|d\\.[cm]?ts|pyi|tsbuildinfo|png|jpe?g|gif|svg|ico|webp|woff2?|ttf)|(.*/)?((licen[cs]e|change(log|s)|history|readme|notice|contributing|security|third.party)[^/]*|PKG-INFO|pyproject\\.toml|setup\\.cfg)|.*\\.(dist|egg)-info/.*");

    /** @param start the first bytes, one to a character */
    public static FileKind of(String path, String start) {
        String ending = path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        String interpreter = start.startsWith("#!") ? start.lines().findFirst().orElse("") : "";
        if (MACHINE_CODE.matcher(start).matches()
                || Set.of("node", "wasm", "so", "dylib", "dll", "exe", "pyd", "pyc", "jsc")
                        .contains(ending)) {
            return BINARY;
        }
        if (Set.of("js", "cjs", "mjs").contains(ending) || (interpreter.contains("node") && !ending.endsWith("ts"))) {
            return JAVASCRIPT;
        }
        if (ending.equals("py") || interpreter.contains("python")) {
            return PYTHON;
        }
        if (Set.of("sh", "bash", "zsh", "ps1", "bat", "cmd", "vbs", "applescript")
                        .contains(ending)
                || interpreter.endsWith("sh")) {
            return SCRIPT;
        }
        return DOCUMENTS.matcher(path).matches()
                ? DOCUMENT
                : Set.of("ts", "cts", "mts").contains(ending) ? TYPESCRIPT : DATA;
    }

    public boolean parsed() {
        return this == JAVASCRIPT || this == TYPESCRIPT || this == PYTHON;
    }
}
