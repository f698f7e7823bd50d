package dev.rugwatch.registry;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import dev.rugwatch.model.AddressRange;
import dev.rugwatch.model.RugwatchException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.security.GeneralSecurityException;
import java.security.cert.CertPathBuilderException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/** The way out of this machine: which proxy a request takes, and whose certificates count. No sandbox learns of it. */
public final class Network {
    /** The JDK's words, then Netty's. Neither gives the status in any other way. */
    private static final Pattern REFUSED_TUNNEL = Pattern.compile("(?:Tunnel failed, got|=> .*status): (\\d{3})");

    private final List<NetworkSetting> settings;
    private final Authorities authorities;

    /** Of proxies the first counts; exceptions and authorities add up. */
    public Network(List<NetworkSetting> settings) {
        this.settings = List.copyOf(settings);
        authorities = new Authorities(
                Stream.concat(of(NetworkSetting.Kind.AUTHORITIES_FILE), of(NetworkSetting.Kind.AUTHORITIES_TEXT))
                        .toList());
    }

    /** Java otherwise sends a proxy no Basic login for an https address. It reads this once, before its first request. */
    public static void allowProxyLogins() {
        System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    private Stream<NetworkSetting> of(NetworkSetting.Kind kind) {
        return settings.stream().filter(setting -> setting.kind() == kind);
    }

    /** For a package manager's own registry, where its own settings come first. */
    public Network after(List<NetworkSetting> first) {
        return new Network(Stream.concat(first.stream(), settings.stream()).toList());
    }

    public Optional<WebProxy> proxyFor(URI uri) {
        String host = String.valueOf(uri.getHost()).toLowerCase(Locale.ROOT);
        boolean encrypted = "https".equalsIgnoreCase(uri.getScheme());
        int port = uri.getPort() > 0 ? uri.getPort() : encrypted ? 443 : 80;
        // A proxy would be handed a token in the clear, for a service that it cannot reach.
        boolean local = !encrypted && host.matches("localhost|127(\\.\\d+){3}|\\[::1]");
        return of(encrypted ? NetworkSetting.Kind.HTTPS_PROXY : NetworkSetting.Kind.HTTP_PROXY)
                .findFirst()
                .filter(_ -> !local && exceptions().noneMatch(exception -> covers(exception, host, port)))
                .map(WebProxy::parse);
    }

    /** The one that a host without an exception takes, if that has a login. */
    Optional<WebProxy> proxyForRedirects() {
        return of(NetworkSetting.Kind.HTTPS_PROXY)
                .findFirst()
                .filter(setting -> setting.value().matches("(?i)http://.*@.*"))
                .map(WebProxy::parse);
    }

    private Stream<String> exceptions() {
        return of(NetworkSetting.Kind.NO_PROXY)
                .flatMap(setting -> Splitter.on(CharMatcher.whitespace().or(CharMatcher.is(',')))
                        .omitEmptyStrings()
                        .splitToStream(setting.value().toLowerCase(Locale.ROOT)));
    }

    private static boolean covers(String exception, String host, int port) {
        String name = exception.replaceFirst("^\\*?\\.", "");
        return name.equals("*")
                || host.equals("[" + name + "]")
                || Stream.of(host, host + ":" + port).anyMatch(target -> ("." + target).endsWith("." + name))
                || (InetAddresses.isUriInetAddress(host)
                        && AddressRange.parse(name)
                                .filter(range -> range.contains(InetAddresses.forUriString(host)))
                                .isPresent());
    }

    public TrustManager trust() {
        return authorities;
    }

    HttpClient.Builder newClient() {
        try {
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, new TrustManager[] {authorities}, null);
            return HttpClient.newBuilder().sslContext(tls).proxy(new ProxySelector() {
                @Override
                public List<Proxy> select(URI uri) {
                    return List.of(proxyFor(uri)
                            .map(proxy -> new Proxy(
                                    Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.host(), proxy.port())))
                            .orElse(Proxy.NO_PROXY));
                }

                @Override
                public void connectFailed(URI uri, SocketAddress proxy, IOException failure) {}
            });
        } catch (GeneralSecurityException e) {
            throw new RugwatchException("cannot set up TLS", e);
        }
    }

    /** What a proxy meant by a status; empty if it is the server's own. */
    public Optional<String> explain(URI uri, int status) {
        return proxyFor(uri).filter(_ -> status == 407).map(WebProxy::refusedLogin);
    }

    /** Why a request got no answer, with the remedy where there is one. */
    public String explain(URI uri, Throwable failure) {
        List<Throwable> causes = Throwables.getCausalChain(failure);
        if (causes.stream().anyMatch(CertPathBuilderException.class::isInstance)) {
            return authorities.refusal();
        }
        if (causes.getLast() instanceof RugwatchException own) {
            return String.valueOf(own.getMessage());
        }
        Optional<WebProxy> proxy = proxyFor(uri);
        if (causes.stream()
                        .anyMatch(cause -> cause instanceof ConnectException
                                || cause instanceof HttpConnectTimeoutException
                                || cause instanceof UnknownHostException)
                && !REFUSED_TUNNEL.matcher(RugwatchException.describe(failure)).find()) {
            return proxy.map(used -> "no connection could be made through " + used
                            + "; correct it, or name the host in NO_PROXY")
                    .orElse(
                            "no connection could be made; check the address, and set HTTPS_PROXY if this network needs one");
        }
        Matcher refusal = REFUSED_TUNNEL.matcher(RugwatchException.describe(failure));
        if (proxy.isEmpty() || !refusal.find()) {
            return RugwatchException.describe(failure);
        }
        return explain(uri, Integer.parseInt(refusal.group(1)))
                .orElse(proxy.get() + " answered " + refusal.group(1)
                        + "; have it allow the host, or name the host in NO_PROXY");
    }
}
