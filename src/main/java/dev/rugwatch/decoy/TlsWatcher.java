package dev.rugwatch.decoy;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.recording.WireEvent;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.ssl.SniHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;

/** Ends TLS, and records a client that leaves without sending anything: that is how a certificate is refused. */
final class TlsWatcher extends ChannelInboundHandlerAdapter {
    /** A client that checks nothing takes this, and so does one that checks only the issuer. */
    private static final String ANOTHER_HOST = "another-host.invalid";

    private final Peer peer;
    private final boolean wrong;
    private final Runnable whenSecure;
    private final long started = System.nanoTime();
    private boolean used;

    private TlsWatcher(Peer peer, boolean wrong, Runnable whenSecure) {
        this.wrong = wrong;
        this.peer = peer;
        this.whenSecure = whenSecure;
    }

    static void install(ChannelPipeline pipeline, Peer peer, Runnable whenSecure) {
        CertificateAuthority authority = peer.internet().authority();
        boolean wrong = authority.wrong();
        pipeline.addLast(
                new UnreadBytes(peer, false),
                new SniHandler(
                        name -> authority.contextFor(wrong ? ANOTHER_HOST : requireNonNullElse(name, peer.host()))),
                new TlsWatcher(peer, wrong, whenSecure));
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        peer.log().touch();
        if (event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess()) {
            context.pipeline().remove(UnreadBytes.class);
            whenSecure.run();
        }
        context.fireUserEventTriggered(event);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (wrong && !used) {
            peer.record(started, new WireEvent.WrongCertificateTaken());
        }
        used = true;
        peer.log().touchEncrypted();
        context.fireChannelRead(message);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (!used && !wrong) {
            peer.record(started, new WireEvent.CertificateRefused());
        }
        context.fireChannelInactive();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // OpenSSL refuses a certificate with an alert that Java cannot decode.
        if ((wrong && !used) || RugwatchException.describe(cause).contains("Received fatal alert")) {
            Wire.close(context);
        } else {
            new UnreadBytes.OnFailure().exceptionCaught(context, cause);
        }
    }
}
