package dev.rugwatch.code;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The code of one side of a comparison, with its blocks linked. */
public final class Program {
    public static final Program EMPTY = new Program(List.of());

    public record Read(PackageCode code, Reading reading) {
        /** Why a file that is or may be code was not read. */
        public Optional<String> problemWith(SourceFile file) {
            return Optional.ofNullable(code.skipped().get(file.path()))
                    .or(() -> Optional.ofNullable(reading.problems().get(file.path())));
        }

        /** Without documents, unless they turned out to be code. */
        public List<SourceFile> differingFiles() {
            Set<String> parsed =
                    reading.files().stream().map(Reading.File::path).collect(toSet());
            return code.files().stream()
                    .filter(file -> code.differing().contains(file.path())
                            && (file.kind() != FileKind.DOCUMENT
                                    || parsed.contains(file.path())
                                    || problemWith(file).isPresent()))
                    .toList();
        }
    }

    private final List<Read> packages;
    private final List<Part> parts = new ArrayList<>();
    private final Map<SourceFile, Reading.Obfuscation> obfuscated = new HashMap<>();

    public Program(List<Read> packages) {
        this.packages = packages;
        packages.forEach(this::link);
    }

    private void link(Read read) {
        Map<String, SourceFile> files = Maps.uniqueIndex(read.code().files(), SourceFile::path);
        List<Part> own = new ArrayList<>();
        for (Reading.File file : read.reading().files()) {
            SourceFile source = requireNonNull(files.get(file.path()));
            Optional.ofNullable(file.obfuscated()).ifPresent(sign -> obfuscated.put(source, sign));
            file.blocks()
                    .forEach(block -> own.add(
                            new Part(read.code(), source, block, block.parent() < 0 ? null : own.get(block.parent()))));
        }
        for (Part part : own) {
            for (int used : part.block().uses()) {
                part.uses.add(own.get(used));
                own.get(used).users.add(part);
            }
        }
        parts.addAll(own);
    }

    public List<Read> packages() {
        return packages;
    }

    public List<Part> parts() {
        return parts;
    }

    public Optional<Reading.Obfuscation> obfuscationOf(Part part) {
        return Optional.ofNullable(obfuscated.get(part.file()));
    }

    /** Where the files that could not be read are installed. */
    Set<String> unread() {
        return packages.stream()
                .flatMap(read -> read.code().files().stream()
                        .filter(file -> read.problemWith(file).isPresent())
                        .map(file -> read.code().installedPath().apply(file.path())))
                .collect(toSet());
    }

    public Stream<Mark> marks() {
        return parts.stream().flatMap(part -> part.block().marks().stream());
    }
}
