package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.model.RugwatchException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** An HTTP response. */
public record Reply(int status, String type, ByteBuffer body) {
    public static final String JSON = "application/json";

    public static Reply text(int status, String type, String body) {
        return new Reply(status, type, ByteBuffer.wrap(body.getBytes(UTF_8)));
    }

    public static Reply file(Path path) {
        try (FileChannel channel = FileChannel.open(path)) {
            return new Reply(
                    200, "application/octet-stream", channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
        } catch (IOException e) {
            throw new RugwatchException("cannot read " + path, e);
        }
    }
}
