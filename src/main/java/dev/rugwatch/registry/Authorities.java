package dev.rugwatch.registry;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Suppliers;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.SavedText;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Trusts Java's certificate authorities, the system's and those that the user named. They are read on first use. */
final class Authorities implements X509TrustManager {
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----");
    private static final List<String> SYSTEM_FILES =
            List.of("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt");

    /** @param unusable settings that gave no certificate, which npm passes over too */
    private record Loaded(X509TrustManager trust, List<NetworkSetting> unusable) {}

    private final Supplier<Loaded> loaded;

    Authorities(List<NetworkSetting> named) {
        loaded = Suppliers.memoize(() -> load(named));
    }

    private static Loaded load(List<NetworkSetting> named) {
        try {
            Set<Certificate> all = new HashSet<>(List.of(trusting(null).getAcceptedIssuers()));
            List<NetworkSetting> unusable = new ArrayList<>();
            Set<String> read = new HashSet<>();
            Stream<NetworkSetting> system = SYSTEM_FILES.stream()
                    .filter(file -> new File(file).isFile())
                    .map(file -> new NetworkSetting(NetworkSetting.Kind.AUTHORITIES_FILE, file, file));
            for (NetworkSetting setting : Stream.concat(named.stream(), system)
                    .filter(one -> read.add(one.value()))
                    .toList()) {
                List<Certificate> found = certificatesIn(setting);
                all.addAll(found);
                if (found.isEmpty()) {
                    unusable.add(setting);
                }
            }
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate : all) {
                store.setCertificateEntry(String.valueOf(store.size()), certificate);
            }
            return new Loaded(trusting(store), unusable);
        } catch (GeneralSecurityException | IOException e) {
            throw new RugwatchException("cannot load the certificate authorities", e);
        }
    }

    private static List<Certificate> certificatesIn(NetworkSetting setting) {
        try {
            String text = setting.kind() == NetworkSetting.Kind.AUTHORITIES_TEXT
                    ? setting.value()
                    : SavedText.decode(Files.readAllBytes(Path.of(setting.value())))
                            .text();
            List<Certificate> found = new ArrayList<>();
            for (MatchResult block : CERTIFICATE.matcher(text).results().toList()) {
                found.add(CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(block.group().getBytes(US_ASCII))));
            }
            return found;
        } catch (IOException | InvalidPathException | CertificateException e) {
            return List.of();
        }
    }

    /** @param store null for Java's own */
    private static X509TrustManager trusting(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    /** What to say of a certificate that none of them has signed. */
    String refusal() {
        return "its certificate is from an unknown authority; "
                + loaded.get().unusable().stream()
                        .findFirst()
                        .map(setting -> setting.source() + " gives no readable PEM certificate, so correct that")
                        .orElse("name the authority's PEM file in SSL_CERT_FILE");
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String keyExchange) throws CertificateException {
        loaded.get().trust().checkServerTrusted(chain, keyExchange);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String keyExchange) throws CertificateException {
        throw new CertificateException("only servers are checked");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return loaded.get().trust().getAcceptedIssuers();
    }
}
