package dev.rugwatch.decoy;

import dev.rugwatch.fact.Destination;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.probe.NetworkNamespace;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.WireEvent;
import dev.rugwatch.reply.JsonReplies;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The stand-in internet of one sandbox. Its sockets are inside; it runs outside, and relays nothing but the gateway. */
public final class Decoy implements AutoCloseable {
    private static final int MOST_CONNECTIONS = 5_000;
    private static final int MOST_OPEN_CONNECTIONS = 256;

    // One thread, so that handlers need no locks and a round trip through it shows that it is idle.
    private final EpollEventLoopGroup loop = new EpollEventLoopGroup(1, new DefaultThreadFactory("decoy", true));
    private final WireLog log = new WireLog();
    private final NetworkNamespace namespace;
    private final Internet internet;
    private final ChannelGroup accepted = new DefaultChannelGroup(loop.next());
    private final Map<InetSocketAddress, Channel> extensions = new HashMap<>();
    private int connections;

    public Decoy(
            NetworkNamespace namespace,
            String resolverAddress,
            RegistryGateway gateway,
            List<Recipe.CannedReply> canned,
            JsonReplies jsonReplies,
            BooleanSupplier sandboxBusy) {
        this.namespace = namespace;
        internet = new Internet(
                log,
                new Resolver(log),
                new CertificateAuthority(),
                gateway,
                new Replies(canned, jsonReplies),
                new Passwords(),
                UUID.randomUUID().toString(),
                sandboxBusy);
        try {
            namespace.makeEveryAddressLocal();
            EpollServerSocketChannel tcp = (EpollServerSocketChannel)
                    bindTcp(new InetSocketAddress(0)).syncUninterruptibly().channel();
            bindUdp(new InetSocketAddress(resolverAddress, Datagrams.DNS_PORT)).syncUninterruptibly();
            EpollDatagramChannel udp = (EpollDatagramChannel)
                    bindUdp(new InetSocketAddress(0)).syncUninterruptibly().channel();
            namespace.redirectTo(tcp.fd().intValue(), udp.fd().intValue());
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public static void warmUp() {
        Epoll.ensureAvailability();
        CertificateAuthority authority = new CertificateAuthority();
        var _ = authority.rootPem();
        EpollEventLoopGroup unused = new EpollEventLoopGroup(1, new DefaultThreadFactory("decoy", true));
        var _ = new ServerBootstrap()
                .group(unused)
                .channel(EpollServerSocketChannel.class)
                .register();
        var _ = unused.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        var _ = authority.contextFor("a.example").newEngine(ByteBufAllocator.DEFAULT);
    }

    private ChannelFuture bindTcp(InetSocketAddress address) {
        EpollServerSocketChannel listener = namespace.call(EpollServerSocketChannel::new);
        return new ServerBootstrap()
                .group(loop)
                .channelFactory((ChannelFactory<EpollServerSocketChannel>) () -> listener)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        accept(channel);
                    }
                })
                .bind(address);
    }

    /** Answers on a port of the sandbox's own machine from now on. False if something listens there already. */
    public boolean answerLocally(int port) {
        return bindTcp(new InetSocketAddress(port)).awaitUninterruptibly().isSuccess();
    }

    /** Connects to a port of the sandbox's own machine as a browser extension would. False if one is connected there already. */
    public boolean connectAsExtension(InetSocketAddress server) {
        if (Optional.ofNullable(extensions.get(server))
                .filter(Channel::isActive)
                .isPresent()) {
            return false;
        }
        Channel channel = namespace.call(EpollSocketChannel::new);
        extensions.put(server, channel);
        return BrowserExtension.connect(
                channel, loop, server, new Peer(Destination.Local.NAME, server.getPort(), internet));
    }

    /** Names made-up values that a client may log in with, for logins in which the server must know the password. */
    public void expectPasswords(List<Canary> canaries) {
        canaries.forEach(internet.passwords()::add);
    }

    /** Connections that are open are closed, so that each client has to look at a certificate again. */
    public void offerWrongCertificates(boolean wrong) {
        internet.authority().setWrong(wrong);
        accepted.close().awaitUninterruptibly();
    }

    /** Whether anything has arrived over TLS since a time. */
    public boolean encryptedSince(long time) {
        return log.encryptedSince(time);
    }

    private ChannelFuture bindUdp(InetSocketAddress address) {
        EpollDatagramChannel channel = namespace.call(EpollDatagramChannel::new);
        return new Bootstrap()
                .group(loop)
                .channelFactory((ChannelFactory<Channel>) () -> channel)
                .option(EpollChannelOption.IP_RECVORIGDSTADDR, true)
                .option(ChannelOption.SO_RCVBUF, 4 << 20)
                .option(ChannelOption.RCVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(1 << 16))
                .handler(new Datagrams(internet, asked -> bindUdp(asked).channel()))
                .bind(address);
    }

    private void accept(SocketChannel channel) {
        if (++connections > MOST_CONNECTIONS || accepted.size() >= MOST_OPEN_CONNECTIONS) {
            log.gap("connections were refused beyond " + MOST_OPEN_CONNECTIONS + " at once or " + MOST_CONNECTIONS
                    + " in all");
            var _ = channel.close();
            return;
        }
        accepted.add(channel);
        InetAddress address = channel.localAddress().getAddress();
        Peer peer = new Peer(
                address.isLoopbackAddress()
                        ? Destination.Local.NAME
                        : internet.resolver().hostOf(address),
                channel.localAddress().getPort(),
                internet);
        peer.record(System.nanoTime(), new WireEvent.Connected(Endpoint.TCP));
        channel.pipeline()
                .addLast(
                        new ChannelInboundHandlerAdapter() {
                            @Override
                            public void channelReadComplete(ChannelHandlerContext context) {
                                log.touch();
                                context.fireChannelReadComplete();
                            }
                        },
                        new ProtocolDetector(peer, false));
    }

    /** The authority that the sandbox must trust. */
    public String certificatePem() {
        return internet.authority().rootPem();
    }

    /** Whether nothing has been received for this long and no reply is owed. */
    public boolean quietFor(Duration time) {
        // The second trip begins after the loop has looked at its sockets.
        for (int trip = 0; trip < 2; trip++) {
            if (!log.quietFor(time) || !loop.submit(() -> {}).awaitUninterruptibly(1, TimeUnit.SECONDS)) {
                return false;
            }
        }
        return log.quietFor(time);
    }

    /** Whether any of these values has arrived, as it is, since a time. */
    public boolean received(List<String> values, long since) {
        return log.since(since).stream()
                .map(WireEvent::toString)
                .anyMatch(event -> values.stream().anyMatch(event::contains));
    }

    public record Traffic(List<WireEvent> events, Map<String, String> lookups, String shellBait, List<String> gaps) {}

    /** Closes every connection, so that unfinished messages are on record too. */
    public Traffic finish() {
        close();
        return new Traffic(
                log.events(),
                internet.resolver().names(),
                internet.shellBait(),
                Stream.concat(log.gaps().stream(), internet.gateway().gaps().stream())
                        .toList());
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
    }
}
