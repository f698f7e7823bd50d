package dev.rugwatch.knowledge;

import java.util.regex.Pattern;

/** What a field of a request or mail is for, going by its name. One field may be several of these. */
public enum MessageField {
    /** Says who is writing, or identifies an account or a message. Public APIs ask for `?email=`. */
    NOT_ADDRESSING(
            "query\\.e?mail|.*(?<![a-z])(from|sender|source|author|committer|user.?agent|login|username|message.?id|references|in.?reply.?to|mailto|contact|support|content.?id)(.?(email|address|name)){0,3}(\\[])?"),
    ADDRESSING(".*(?<![a-z])(to|b?cc|recipients?|rcpt|forward|reply|notify|destinations?|attendees|copy)(?![a-z]).*"),
    /** May hold a number to send to. */
    DIALLING(".*(?<![a-z])(to|b?cc|recipients?|phones?|mobile|msisdn|sms|destinations?|forward|chat id)(?![a-z]).*"),
    /** Says who is paid. */
    PAYING(".*(?<![a-z])(payee|beneficiary|wallet|iban|payout|(to|destination) account)(?![a-z]).*"),
    /** Holds nothing but such a number. */
    PHONE(".*(phone|mobile|msisdn|sms).*"),
    CALLING_BACK(
            ".*(call.?back|web.?hook|hook|notif|post.?back|ping.?back|forward|mirror|redirect(?!.?ur)|return.?ur|reply|relay|(?<![a-z])(to|b?cc|ipn|sink|deliver[a-z]*)(?![a-z])).*"),
    AUTHENTICATING(
            "header\\.(authorization|cookie|[a-z-]*(api-?key|token|auth))|query\\.(access_token|token|key|api_?key)|body\\.(refresh_token|client_secret|password)|login"),
    /** Random by nature, and sent by ordinary clients. */
    SIGNING(".*(signature|challenge|verifier|nonce|trace|baggage|integrity|sec-websocket|dkim).*");

    private final Pattern names;

    MessageField(String names) {
        this.names = Pattern.compile(names, Pattern.CASE_INSENSITIVE);
    }

    public boolean matches(String name) {
        return names.matcher(name).matches();
    }
}
