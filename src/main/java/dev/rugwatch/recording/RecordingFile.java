package dev.rugwatch.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Documents;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.RugwatchException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A recording on disk, as compressed JSON. */
public final class RecordingFile {
    public static final String SUFFIX = ".recording.gz";
    public static final int SCHEMA_VERSION = 1;

    /** Past all that a sandbox's caps let through, and short of what a small file could be made to inflate to. */
    private static final int LARGEST = 256 << 20;

    public record Content(int schemaVersion, Recording recording) {}

    private RecordingFile() {}

    /** Only its owner can read the file, since it holds the values that the server was started with. */
    public static void write(Recording recording, Path file) {
        try {
            Files.deleteIfExists(file);
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
                Json.MAPPER.writeValue(out, new Content(SCHEMA_VERSION, recording));
            }
        } catch (IOException e) {
            throw new RugwatchException("cannot write " + file, e);
        }
    }

    /** Tells a recording from a tarball, whatever the file is called. */
    public static boolean looksLikeOne(Path file) {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            return file.toString().endsWith(SUFFIX) || in.read() == '{';
        } catch (IOException e) {
            return file.toString().endsWith(SUFFIX);
        }
    }

    public static Recording read(Path file) {
        JsonNode json = parse(file);
        Documents.requireKnownVersion(
                file.toString(), json.path("schemaVersion").asInt(), SCHEMA_VERSION);
        Recording recording = Documents.read(file.toString(), "a recording", json, Content.class)
                .recording();
        if (recording.steps().isEmpty()) {
            throw new BadInputException(file + " is not a recording: it has no steps");
        }
        return recording;
    }

    private static JsonNode parse(Path file) {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            // Reading to the end is what checks the length and the checksum.
            byte[] bytes = in.readNBytes(LARGEST + 1);
            if (bytes.length > LARGEST) {
                throw new BadInputException(file + " is not a recording: it inflates past " + (LARGEST >> 20) + " MiB");
            }
            return Json.MAPPER.readValue(bytes, ObjectNode.class);
        } catch (EOFException e) {
            throw new BadInputException(file + " is not a whole recording: it is cut short", e);
        } catch (IOException e) {
            throw new BadInputException(file + " is not a recording: " + RugwatchException.describe(e), e);
        }
    }
}
