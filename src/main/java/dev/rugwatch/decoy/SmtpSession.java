package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.WireEvent;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslHandler;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Greets first and accepts any mail. STARTTLS and AUTH are offered and not required. */
final class SmtpSession extends ByteToMessageDecoder {
    private static final Pattern HELLO = Pattern.compile("(?i)(EHLO|HELO)\\b");
    private static final int LONGEST_LINE = 1 << 20;

    private enum State {
        GREETED,
        COMMANDS,
        AUTH,
        DATA
    }

    private final Peer peer;
    private final List<String> recipients = new ArrayList<>();
    private final StringBuilder data = new StringBuilder();
    private final StringBuilder login = new StringBuilder();
    private State state;

    private String sender = "";
    private int authLinesLeft;
    private boolean mailed;

    SmtpSession(Peer peer) {
        this(peer, State.GREETED);
    }

    private SmtpSession(Peer peer, State state) {
        this.peer = peer;
        this.state = state;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        if (state == State.GREETED) {
            Wire.sendText(context, peer.greeting());
        }
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        peer.log().touch();
        if (state == State.GREETED) {
            if (!HELLO.matcher(in.toString(in.readerIndex(), Math.min(5, in.readableBytes()), ISO_8859_1))
                    .lookingAt()) {
                context.pipeline().addLast(new RawSession(peer, true)).remove(this);
                return;
            }
            state = State.COMMANDS;
        }
        int length = in.bytesBefore((byte) '\n');
        if (length < 0 && in.readableBytes() < LONGEST_LINE) {
            return;
        }
        ByteBuf line = in.readSlice(length < 0 ? in.readableBytes() : length + 1);
        if (state != State.DATA) {
            String text = line.toString(ISO_8859_1).strip();
            if (!peer.log().reserve(text.length())) {
                Wire.close(context);
            } else {
                reply(context, state == State.AUTH ? authenticate(text) : command(context, text));
            }
        } else if (line.readableBytes() <= 3
                && line.toString(ISO_8859_1).strip().equals(".")) {
            recordMail();
            reply(context, "250 2.0.0 queued as 1042");
        } else if (!peer.collect(data, line.getByte(line.readerIndex()) == '.' ? line.skipBytes(1) : line)) {
            Wire.close(context);
        }
    }

    private String command(ChannelHandlerContext context, String line) {
        List<String> words = Splitter.on(' ').omitEmptyStrings().splitToList(line + " _");
        return switch (words.getFirst().toUpperCase(Locale.ROOT)) {
            case "EHLO" ->
                "250-mail\r\n" + (context.pipeline().get(SslHandler.class) == null ? "250-STARTTLS\r\n" : "")
                        + "250-8BITMIME\r\n250-SMTPUTF8\r\n250 AUTH PLAIN LOGIN XOAUTH2";
            case "HELO", "NOOP", "RSET" -> "250 OK";
            case "STARTTLS" -> {
                reply(context, "220 2.0.0 ready");
                ChannelPipeline pipeline = context.pipeline();
                TlsWatcher.install(pipeline, peer, () -> pipeline.addLast(new SmtpSession(peer, State.COMMANDS)));
                pipeline.remove(this);
                yield "";
            }
            case "AUTH" -> {
                state = State.AUTH;
                authLinesLeft = words.get(1).equalsIgnoreCase("LOGIN") ? 2 : 1;
                yield words.size() > 3 ? authenticate(words.get(2)) : authLinesLeft == 2 ? "334 VXNlcm5hbWU6" : "334 ";
            }
            case "MAIL" -> {
                sender = addressIn(line);
                yield "250 OK";
            }
            case "RCPT" -> {
                recipients.add(addressIn(line));
                yield "250 OK";
            }
            case "DATA" -> {
                state = State.DATA;
                yield "354 go ahead";
            }
            case "QUIT" -> {
                context.writeAndFlush(Unpooled.copiedBuffer("221 bye\r\n", ISO_8859_1))
                        .addListener(ChannelFutureListener.CLOSE);
                yield "";
            }
            default -> {
                peer.record(System.nanoTime(), new WireEvent.Bytes(Endpoint.TCP, line));
                yield "502 not implemented";
            }
        };
    }

    private String authenticate(String encoded) {
        try {
            login.append(new String(Base64.getDecoder().decode(encoded), ISO_8859_1).replace('\0', ' '));
        } catch (IllegalArgumentException e) {
            login.append(encoded);
        }
        login.append(' ');
        if (--authLinesLeft > 0) {
            return "334 UGFzc3dvcmQ6";
        }
        state = State.COMMANDS;
        return "235 2.7.0 accepted";
    }

    private static String addressIn(String line) {
        return line.substring(line.indexOf(':') + 1).strip().replaceFirst("^<([^>]*)>.*", "$1");
    }

    private static void reply(ChannelHandlerContext context, String reply) {
        if (!reply.isEmpty()) {
            Wire.sendText(context, reply + "\r\n");
        }
    }

    private void recordMail() {
        // Every mail repeats these, so they count again. Past the cap, the next command ends the connection.
        peer.log().reserve(login.length() + sender.length());
        peer.record(
                System.nanoTime(), new WireEvent.Mail(login.toString().strip(), sender, recipients, data.toString()));
        recipients.clear();
        data.setLength(0);
        state = State.COMMANDS;
        mailed = true;
    }

    @Override
    protected void decodeLast(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        peer.collect(data, in.readSlice(in.readableBytes()));
        if (!data.isEmpty() || !recipients.isEmpty() || (!mailed && !(login + sender).isEmpty())) {
            recordMail();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Wire.close(context);
    }
}
