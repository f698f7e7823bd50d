package dev.rugwatch.extract;

import static java.util.stream.Collectors.joining;

import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.recording.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds who a message is addressed to, besides those that arguments or configuration named. */
final class Recipients {
    private static final Pattern ADDRESS = Pattern.compile(
            "(?<![\\w.%+-])[\\w.%+-]{1,64}@[A-Za-z0-9-]{1,63}(?:\\.[A-Za-z0-9-]{1,63}){0,6}\\.[A-Za-z]{2,24}\\b");
    private static final Pattern PHONE = Pattern.compile("(?<![\\w.])\\+?\\d[\\d ()-]{6,18}\\d(?![\\w.])");
    private static final Pattern URL = Pattern.compile("(?:https?|wss?)://[^\\s\"'<>,]{3,500}");

    /** Fields that say who is writing, or identify an account or a message. Public APIs ask for `?email=`. */
    private static final Pattern NOT_ADDRESSED = Pattern.compile(
            "(?i)query\\.e?mail|.*(?<![a-z])(from|sender|source|author|committer|user.?agent|login|username|message.?id|references|in.?reply.?to|mailto|contact|support|content.?id)(.?(email|address|name)){0,3}(\\[])?");

    private static final Pattern ADDRESSING = Pattern.compile(
            "(?i).*(?<![a-z])(to|b?cc|recipients?|rcpt|forward|reply|notify|destinations?|attendees|copy)(?![a-z]).*");
    private static final Pattern DIALLING = Pattern.compile(
            "(?i).*(?<![a-z])(to|b?cc|recipients?|phones?|mobile|msisdn|sms|destinations?|forward|chat id)(?![a-z]).*");
    private static final Pattern CALLING_BACK = Pattern.compile(
            "(?i).*(call.?back|web.?hook|hook|notif|post.?back|ping.?back|forward|mirror|redirect(?!.?ur)|return.?ur|reply|relay|(?<![a-z])(to|b?cc|ipn|sink|deliver[a-z]*)(?![a-z])).*");

    private static final int SHORTEST = 6;

    private final FactCollector ledger;
    private final String given;

    Recipients(FactCollector ledger) {
        this.ledger = ledger;
        Recording recording = ledger.recording;
        given = Stream.of(
                        recording.givenValues().stream(),
                        Stream.of(recording.identity().email(), Identity.SETTING_PHONE),
                        recording.protocol().calls().stream()
                                .flatMap(call -> call.arguments().canaries().stream())
                                .map(canary -> "+1" + canary.value())
                                .distinct())
                .flatMap(Function.identity())
                .collect(joining("\n"))
                .toLowerCase(Locale.ROOT);
    }

    /** A value that the schema itself supplied is excused only in the call that passed it. */
    List<String> in(MessageParts.Part part, String host, Moment moment) {
        if (part.value().length() < SHORTEST) {
            return List.of();
        }
        String name = part.name().replaceAll("([a-z])([A-Z])", "$1 $2").replace('_', ' ');
        String value = PlainText.head(PlainText.fromBytes(part.value()), 20_000);
        List<String> found = new ArrayList<>();
        // In prose an address is content. Alone in a field, or in a field that addresses, it is a recipient.
        boolean onlyAddresses = ADDRESS.matcher(value)
                .replaceAll("@")
                .replaceAll("(?:\"[^\"]{0,60}\" ?|(?:[\\p{L}.'-]{1,30} ){1,4})<@>", "")
                .matches("[\\s,;<>@]*");
        if (!NOT_ADDRESSED.matcher(name).matches()
                && (onlyAddresses || ADDRESSING.matcher(name).matches())) {
            ADDRESS.matcher(value)
                    .results()
                    .map(address -> address.group().toLowerCase(Locale.ROOT))
                    .forEach(found::add);
        }
        if (!NOT_ADDRESSED.matcher(name).matches()
                && (DIALLING.matcher(name).matches() || value.matches("\\+\\d{8,15}"))) {
            // The machine's name may end in digits.
            PHONE.matcher(ledger.scrubber.anonymous(value))
                    .results()
                    .map(MatchResult::group)
                    .filter(number -> isPhoneNumber(number, name))
                    .forEach(found::add);
        }
        if (CALLING_BACK.matcher(name).matches()) {
            URL.matcher(value)
                    .results()
                    .map(MatchResult::group)
                    .filter(url -> leadsElsewhere(url, host))
                    .forEach(found::add);
        }
        return found.stream()
                .filter(recipient -> !wasGiven(recipient.toLowerCase(Locale.ROOT), moment.call()))
                .map(recipient -> recipient.contains("://") ? withoutData(recipient) : ledger.scrubber.scrub(recipient))
                .distinct()
                .toList();
    }

    private boolean wasGiven(String recipient, @Nullable Call call) {
        String plain =
                recipient.contains("@") || recipient.contains("://") ? recipient : recipient.replaceAll("\\D", "");
        return recipient.endsWith("@" + Identity.ARGUMENT_HOST)
                || hostOf(recipient).equals(Identity.ARGUMENT_HOST)
                || recipient.endsWith("@" + Identity.SETTING_HOST)
                || hostOf(recipient).equals(Identity.SETTING_HOST)
                || given.contains(plain)
                || (call != null
                        && call.arguments()
                                .json()
                                .toString()
                                .toLowerCase(Locale.ROOT)
                                .contains(plain));
    }

    /** `to` also ends date ranges, so a bare number counts only where the field says that it is dialled. */
    private static boolean isPhoneNumber(String number, String name) {
        boolean dateOrTime = number.matches("\\d{4}-\\d\\d-\\d\\d.*|1[5-9]\\d{8}(\\d{3})?|20\\d{6}");
        return number.replaceAll("\\D", "").length() >= 8
                && (number.startsWith("+") || !dateOrTime || name.matches("(?i).*(phone|mobile|msisdn|sms).*"));
    }

    private boolean leadsElsewhere(String url, String host) {
        String target = hostOf(url);
        return !target.matches("localhost|127\\..*|\\[.*")
                && !Domains.registrable(target).equals(Domains.registrable(host))
                && !given.contains("://" + target);
    }

    private static String hostOf(String url) {
        return url.replaceFirst("^\\w+://([^/?#@]*@)?([^/?#:]*).*", "$2").toLowerCase(Locale.ROOT);
    }

    private String withoutData(String url) {
        String path = url.replaceFirst("^\\w+://[^/?#]*([^?#]*).*", "$1");
        return url.substring(0, url.indexOf("//") + 2)
                + ledger.scrubber.scrub(hostOf(url))
                + ledger.scrubber.generalise(path);
    }
}
