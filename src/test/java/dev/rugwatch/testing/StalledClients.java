package dev.rugwatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Clients that each send half of a lookup's body, and then nothing. */
public final class StalledClients implements AutoCloseable {
    private final List<Socket> sockets = new ArrayList<>();

    public StalledClients(RunningService service, int count) throws IOException {
        while (sockets.size() < count) {
            Socket socket = new Socket(
                    InetAddress.getLoopbackAddress(), URI.create(service.url).getPort());
            sockets.add(socket);
            socket.setSoTimeout(60_000);
            socket.getOutputStream()
                    .write(
                            ("POST /v1/lookup HTTP/1.1\r\nHost: service.test\r\nContent-Type: application/json\r\nContent-Length: 40000\r\n\r\n{\"packages\": ["
                                            + " ".repeat(20_000))
                                    .getBytes(UTF_8));
        }
    }

    public boolean allStillWaiting() throws IOException {
        for (Socket socket : sockets) {
            if (socket.getInputStream().available() > 0) {
                return false;
            }
        }
        return true;
    }

    /** Waits until the service has hung up on each. */
    public List<String> answers() throws IOException {
        List<String> answers = new ArrayList<>();
        for (Socket socket : sockets) {
            answers.add(new String(socket.getInputStream().readAllBytes(), UTF_8));
        }
        return answers;
    }

    @Override
    public void close() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
