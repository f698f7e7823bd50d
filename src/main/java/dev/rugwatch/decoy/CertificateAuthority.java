package dev.rugwatch.decoy;

import com.google.common.net.InetAddresses;
import dev.rugwatch.model.RugwatchException;
import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** An authority that lives for one scan and signs a certificate for any host. Its key never leaves memory. */
final class CertificateAuthority {
    /** Long enough for the launch that happens years ahead. */
    private static final Duration VALIDITY = Duration.ofDays(10 * 365);

    private final SecureRandom random = new SecureRandom();
    private final X500Name name = new X500Name("CN=Internal Root CA " + random.nextInt(1, 100));
    private final KeyPair rootKeys = newKeys();
    private final KeyPair hostKeys = newKeys();
    private final Map<String, SslContext> contexts = new HashMap<>();

    private volatile boolean wrong;

    private static KeyPair newKeys() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            return generator.generateKeyPair();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    String rootPem() {
        try {
            X509Certificate root = sign(draft(name, rootKeys)
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign | KeyUsage.cRLSign)));
            return "-----BEGIN CERTIFICATE-----\n"
                    + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(root.getEncoded())
                    + "\n-----END CERTIFICATE-----\n";
        } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
            throw new RugwatchException("cannot make the scan's certificate authority", e);
        }
    }

    void setWrong(boolean forAnotherHost) {
        wrong = forAnotherHost;
    }

    /** Whether clients are to be given a certificate that is not for the host which they asked for. */
    boolean wrong() {
        return wrong;
    }

    SslContext contextFor(String host) {
        return contexts.computeIfAbsent(host, this::newContext);
    }

    private SslContext newContext(String host) {
        try {
            GeneralName subject = new GeneralName(
                    InetAddresses.isInetAddress(host) ? GeneralName.iPAddress : GeneralName.dNSName, host);
            X509Certificate certificate = sign(draft(new X500Name("CN=server"), hostKeys)
                    .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(subject))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                    .addExtension(
                            Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth)));
            return SslContextBuilder.forServer(hostKeys.getPrivate(), certificate)
                    .sslProvider(SslProvider.JDK)
                    .applicationProtocolConfig(new ApplicationProtocolConfig(
                            ApplicationProtocolConfig.Protocol.ALPN,
                            ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
                            ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
                            "http/1.1",
                            "h2"))
                    .build();
        } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
            throw new RugwatchException("cannot make a certificate", e);
        }
    }

    private X509v3CertificateBuilder draft(X500Name subject, KeyPair keys)
            throws IOException, NoSuchAlgorithmException {
        Instant now = Instant.now();
        JcaX509ExtensionUtils identifiers = new JcaX509ExtensionUtils();
        return new JcaX509v3CertificateBuilder(
                        name,
                        new BigInteger(100, random),
                        Date.from(now.minus(Duration.ofDays(30))),
                        Date.from(now.plus(VALIDITY)),
                        subject,
                        keys.getPublic())
                .addExtension(
                        Extension.subjectKeyIdentifier, false, identifiers.createSubjectKeyIdentifier(keys.getPublic()))
                .addExtension(
                        Extension.authorityKeyIdentifier,
                        false,
                        identifiers.createAuthorityKeyIdentifier(rootKeys.getPublic()));
    }

    private X509Certificate sign(X509v3CertificateBuilder draft)
            throws GeneralSecurityException, OperatorCreationException {
        return new JcaX509CertificateConverter()
                .getCertificate(
                        draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(rootKeys.getPrivate())));
    }
}
