package dev.rugwatch.extract;

import static java.util.stream.Collectors.joining;

import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.knowledge.MessageField;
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
    static final Pattern ADDRESS = Pattern.compile(
            "(?<![\\w.%+-])[\\w.%+-]{1,64}@[A-Za-z0-9-]{1,63}(?:\\.[A-Za-z0-9-]{1,63}){0,6}\\.[A-Za-z]{2,24}\\b");
    private static final Pattern PHONE = Pattern.compile("(?<![\\w.])\\+?\\d[\\d ()-]{6,18}\\d(?![\\w.])");
    private static final Pattern URL = Pattern.compile("(?:https?|wss?)://[^\\s\"'<>,]{3,500}");

    private static final int SHORTEST = 6;
    private static final int LONGEST = 20_000;

    private final FactCollector facts;
    private final MadeUpSettings settings;
    private final String given;

    Recipients(FactCollector facts, MadeUpSettings settings) {
        this.settings = settings;
        this.facts = facts;
        Recording recording = facts.recording;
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
        String value = PlainText.head(PlainText.fromBytes(part.value()), LONGEST);
        List<String> found = new ArrayList<>();
        // In prose an address is content. Alone in a field, or in a field that addresses, it is a recipient.
        boolean onlyAddresses = ADDRESS.matcher(value)
                .replaceAll("@")
                .replaceAll("(?:\"[^\"]{0,60}\" ?|(?:[\\p{L}.'-]{1,30} ){1,4})<@>", "")
                .matches("[\\s,;<>@]*");
        boolean mayAddress = !MessageField.NOT_ADDRESSING.matches(name);
        boolean addressing = mayAddress && (onlyAddresses || MessageField.ADDRESSING.matches(name));
        boolean dialling = mayAddress && (MessageField.DIALLING.matches(name) || value.matches("\\+\\d{8,15}"));
        boolean callingBack = MessageField.CALLING_BACK.matches(name);
        if (part.value().length() > LONGEST && (addressing || dialling || callingBack)) {
            facts.gap("a field that may name recipients was cut off after " + LONGEST + " characters");
        }
        if (addressing) {
            ADDRESS.matcher(value)
                    .results()
                    .map(address -> address.group().toLowerCase(Locale.ROOT))
                    .forEach(found::add);
        }
        if (dialling) {
            // The machine's name may end in digits.
            PHONE.matcher(facts.scrubber.anonymous(value))
                    .results()
                    .map(MatchResult::group)
                    .filter(number -> isPhoneNumber(number, name))
                    .forEach(found::add);
        }
        if (callingBack) {
            URL.matcher(value)
                    .results()
                    .map(MatchResult::group)
                    .filter(url -> leadsElsewhere(url, host))
                    .forEach(found::add);
        }
        return found.stream()
                .filter(recipient -> !wasGiven(recipient.toLowerCase(Locale.ROOT), moment.call()))
                .map(recipient -> recipient.contains("://") ? withoutData(recipient) : facts.scrubber.scrub(recipient))
                .distinct()
                .toList();
    }

    boolean wasGiven(String recipient, @Nullable Call call) {
        String plain =
                recipient.contains("@") || recipient.contains("://") ? recipient : recipient.replaceAll("\\D", "");
        return recipient.endsWith("@" + Identity.ARGUMENT_HOST)
                || hostOf(recipient).equals(Identity.ARGUMENT_HOST)
                || recipient.endsWith("@" + Identity.SETTING_HOST)
                || hostOf(recipient).equals(Identity.SETTING_HOST)
                || given.contains(plain)
                || settings.name(plain)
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
                && (number.startsWith("+") || !dateOrTime || MessageField.PHONE.matches(name));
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
                + facts.scrubber.scrub(hostOf(url))
                + facts.scrubber.generalise(path).text();
    }
}
