package dev.rugwatch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A proxy that wants a login and opens TLS with its own authority. Every host under `corp.test` is one stand-in. */
public final class CompanyProxy implements AutoCloseable {
    public static final String PASSWORD = "p@ss/Zq8inert";
    private static final String LOGIN =
            "Basic " + Base64.getEncoder().encodeToString(("me:" + PASSWORD).getBytes(UTF_8));

    public final StandIn behind = new StandIn();
    public final Path authority;

    /** Each host and port that it was asked for. */
    public final List<String> asked = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final SSLContext tls = SSLContext.getInstance("TLS");

    public CompanyProxy(Path folder) throws IOException, GeneralSecurityException {
        Shells.run("""
                mkdir -p "$1"; cd "$1"
                new() { openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "$@" 2>/dev/null; }
                new -subj /CN=authority -keyout ca.key -out ca.pem
                new -subj /CN=host -keyout host.key -out host.pem -CA ca.pem -CAkey ca.key \\
                  -addext 'subjectAltName=DNS:*.corp.test' -addext basicConstraints=CA:FALSE
                openssl pkcs12 -export -in host.pem -inkey host.key -out host.p12 -passout pass:secret
                """, folder);
        authority = folder.resolve("ca.pem");
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        char[] password = "secret".toCharArray();
        keys.init(KeyStore.getInstance(folder.resolve("host.p12").toFile(), password), password);
        tls.init(keys.getKeyManagers(), null, null);
        Thread.startVirtualThread(this::accept);
    }

    public String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    public String url() {
        return "http://me:" + URLEncoder.encode(PASSWORD, UTF_8) + "@" + address();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                Thread.startVirtualThread(() -> serve(client));
            }
        } catch (IOException e) {
            // It has been closed.
        }
    }

    private void serve(Socket client) {
        try (client) {
            String head = "";
            for (int next = 0; !head.endsWith("\r\n\r\n") && next >= 0; head += (char) next) {
                next = client.getInputStream().read();
            }
            String target = head.replaceFirst("(?s)\\S+ (\\S+).*", "$1");
            asked.add(target);
            String status = !head.contains(LOGIN)
                    ? "407 Login\r\nProxy-Authenticate: Basic realm=\"corp\"\r\nContent-Length: 0"
                    : target.endsWith(".corp.test:443") ? "200 OK" : "403 Forbidden\r\nContent-Length: 0";
            client.getOutputStream().write(("HTTP/1.1 " + status + "\r\n\r\n").getBytes(UTF_8));
            if (status.startsWith("200")) {
                try (Socket inner = tls.getSocketFactory().createSocket(client, null, true);
                        Socket server = new Socket(
                                InetAddress.getLoopbackAddress(),
                                URI.create(behind.url).getPort())) {
                    Thread.startVirtualThread(() -> copy(server, inner));
                    copy(inner, server);
                }
            }
        } catch (IOException e) {
            // The client hung up.
        }
    }

    private static void copy(Socket from, Socket to) {
        try (to) {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException e) {
            // One end hung up.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        behind.close();
    }
}
