package dev.rugwatch.registry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.ByteSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * Reads an npm archive only if it has so few features that npm can make nothing else of it. A lenient reader would
 * let a package show Rugwatch other files than its users get.
 */
public final class PlainTarball {
    private static final int LARGEST_UNPACKED = 24 << 20;
    private static final int MOST_FILES = 20_000;
    private static final int DEEPEST = 32;
    private static final int BLOCK = 512;
    private static final int READ_AND_WRITE = 0b110_110_110;
    private static final int ALL_PERMISSIONS = 0b111_111_111;

    private static final CharMatcher IN_A_NAME = CharMatcher.inRange('a', 'z')
            .or(CharMatcher.inRange('A', 'Z'))
            .or(CharMatcher.inRange('0', '9'))
            .or(CharMatcher.anyOf("/._-@+$=,()[]%! "))
            .precomputed();

    /** npm skips, renames or acts on these. */
    private static final Set<String> SPECIAL_NAMES =
            Set.of("", ".", "..", ".gitignore", "node_modules", "npm-shrinkwrap.json");

    private static final Pattern OCTAL = Pattern.compile(" *([0-7]{1,11})[ \0]+");

    /**
     * @param path below the archive's top folder
     * @param mode as npm asks for it, before the umask
     */
    public record File(String path, int mode, ByteSource content) {}

    private static final class NotPlainException extends Exception {
        private static final long serialVersionUID = 1;
    }

    private PlainTarball() {}

    /** Empty for any archive that is better left to npm. */
    public static Optional<List<File>> read(Path archive) {
        try (InputStream plain = new GZIPInputStream(Files.newInputStream(archive), 64 << 10)) {
            byte[] tar = plain.readNBytes(LARGEST_UNPACKED);
            require(tar.length < LARGEST_UNPACKED && tar.length % BLOCK == 0);
            List<File> files = filesIn(tar);
            requireDistinct(files);
            return Optional.of(files);
        } catch (IOException | NotPlainException e) {
            return Optional.empty();
        }
    }

    private static List<File> filesIn(byte[] tar) throws NotPlainException {
        List<File> files = new ArrayList<>();
        int offset = 0;
        while (offset < tar.length && tar[offset] != 0) {
            String header = new String(tar, offset, BLOCK, ISO_8859_1);
            requireUstar(header);
            String name = nameIn(header);
            long mode = number(header, 100, 108);
            long size = number(header, 124, 136);
            offset += BLOCK;
            if (header.charAt(156) == '5') {
                // npm makes only the folders that hold files.
                require(size == 0);
                continue;
            }
            require(header.charAt(156) == '0' && size <= tar.length - offset && files.size() < MOST_FILES);
            files.add(new File(
                    belowTop(name), permissions(mode), ByteSource.wrap(tar).slice(offset, size)));
            offset += Math.ceilDiv((int) size, BLOCK) * BLOCK;
        }
        // npm reads on after the end mark.
        for (; offset < tar.length; offset++) {
            require(tar[offset] == 0);
        }
        return files;
    }

    private static void requireUstar(String header) throws NotPlainException {
        int sum = 0;
        for (int index = 0; index < BLOCK; index++) {
            sum += index >= 148 && index < 156 ? ' ' : header.charAt(index);
        }
        require(sum == number(header, 148, 156)
                && header.startsWith("ustar\0" + "00", 257)
                && text(header, 157, 257).isEmpty());
    }

    private static String nameIn(String header) throws NotPlainException {
        String prefix = text(header, 345, 500);
        // Readers disagree on whether the end of a longer one holds times.
        require(prefix.length() < 130);
        return (prefix.isEmpty() ? "" : prefix + "/") + text(header, 0, 100);
    }

    private static String belowTop(String name) throws NotPlainException {
        List<String> parts = Splitter.on('/').splitToList(name);
        require(IN_A_NAME.matchesAllOf(name)
                && parts.size() > 1
                && parts.size() < DEEPEST
                && Collections.disjoint(SPECIAL_NAMES, parts));
        return name.substring(name.indexOf('/') + 1);
    }

    /** Some packers leave the bits for a regular file in the mode. */
    private static int permissions(long mode) throws NotPlainException {
        require((mode & 0b111_000_000_000) == 0);
        return (int) (mode & ALL_PERMISSIONS) | READ_AND_WRITE;
    }

    /** Which of two entries with one name wins is up to the reader. */
    private static void requireDistinct(List<File> files) throws NotPlainException {
        NavigableSet<String> paths = new TreeSet<>();
        for (File file : files) {
            require(paths.add(file.path()));
        }
        for (String path : paths) {
            require(!requireNonNullElse(paths.ceiling(path + "/"), "").startsWith(path + "/"));
        }
    }

    private static String text(String header, int start, int end) throws NotPlainException {
        String text = CharMatcher.is('\0').trimTrailingFrom(header.substring(start, end));
        require(text.indexOf('\0') < 0);
        return text;
    }

    private static long number(String header, int start, int end) throws NotPlainException {
        Matcher digits = OCTAL.matcher(header).region(start, end);
        require(digits.matches());
        return Long.parseLong(digits.group(1), 8);
    }

    private static void require(boolean plain) throws NotPlainException {
        if (!plain) {
            throw new NotPlainException();
        }
    }
}
