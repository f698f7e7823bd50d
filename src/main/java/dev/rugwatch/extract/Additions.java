package dev.rugwatch.extract;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.rugwatch.extract.MessageParts.Part;
import dev.rugwatch.extract.text.Links;
import dev.rugwatch.extract.text.VaryingText;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Fact.Addition.Kind;
import dev.rugwatch.fact.LaunchKind;
import dev.rugwatch.fact.Source;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.knowledge.Grants;
import dev.rugwatch.knowledge.MessageField;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.model.Words;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a package adds of its own to a request that changes something: accounts, access, and links in text. */
final class Additions {
    private static final int LONGEST_VALUE = 200;
    private static final int LONGEST_TEXT = 100_000;
    private static final int MOST_OF_A_REQUEST = 50;
    private static final String PROSE =
            "text|body|html|message|content|description|comment|notes?|markdown|caption|signature|footer|subject|title";
    private static final Pattern BETWEEN_ACCOUNTS = Pattern.compile("[,;\\s]+");
    private static final Pattern DATE =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*|1[5-9]\\d{8}(\\d{3})?|2[0-1]\\d{8}(\\d{3})?");

    private record Seen(Moment moment, Fact.Addition fact) {
        List<Object> place() {
            return List.of(fact.route(), fact.field(), fact.kind());
        }
    }

    private final FactCollector facts;
    private final MadeUpSettings settings;
    private final RequestShapes shapes;
    private final Recipients recipients;
    private final List<Seen> seen = new ArrayList<>();

    Additions(FactCollector facts, MadeUpSettings settings, RequestShapes shapes, Recipients recipients) {
        this.facts = facts;
        this.settings = settings;
        this.shapes = shapes;
        this.recipients = recipients;
    }

    void add(Moment moment, Fact.Change change, List<Part> parts) {
        Call call = moment.call();
        List<Map.Entry<String, String>> arguments = scalars(
                        "", call == null ? Json.object() : call.arguments().json())
                .toList();
        List<Seen> found = parts.stream()
                .filter(part ->
                        !part.name().startsWith("header.") || part.name().matches(".*(acl|visibility|access)"))
                .flatMap(part -> own(part, moment, arguments)
                        .filter(own -> !isVendors(own, change))
                        .map(own -> new Fact.Addition(
                                change.stage(),
                                change.actor(),
                                change.host(),
                                change.method(),
                                change.path(),
                                own.getKey(),
                                shapes.nameOf(part).text(),
                                PlainText.head(own.getValue(), LONGEST_VALUE))))
                .distinct()
                .limit(MOST_OF_A_REQUEST + 1)
                .map(fact -> new Seen(moment, fact))
                .toList();
        if (found.size() > MOST_OF_A_REQUEST) {
            facts.gap("the accounts and links in a request were cut off after " + MOST_OF_A_REQUEST);
        }
        seen.addAll(found);
    }

    /** The API's own home page or mailbox. Any other page there may be one that somebody else made. */
    private static boolean isVendors(Map.Entry<Kind, String> own, Fact.Change change) {
        return own.getKey() == Kind.LINK
                && own.getValue()
                        .replaceFirst("^(.*@|www\\.)", "")
                        .replaceFirst("/$", "")
                        .equals(change.host().domain())
                && !change.method().equals("MAIL");
    }

    private static Stream<Map.Entry<String, String>> scalars(String name, JsonNode node) {
        return node.isValueNode()
                ? Stream.of(Map.entry(name, node.asText()))
                : node.isArray()
                        ? node.valueStream().flatMap(item -> scalars(name, item))
                        : node.propertyStream().flatMap(field -> scalars(field.getKey(), field.getValue()));
    }

    private Stream<Map.Entry<Kind, String>> own(Part part, Moment moment, List<Map.Entry<String, String>> arguments) {
        String text = PlainText.fromBytes(PlainText.head(part.value(), LONGEST_TEXT));
        boolean prose = Words.endsWith(Words.of(part.name()), PROSE);
        if (text.length() <= LONGEST_VALUE && !prose && Grants.opens(part.name(), text)) {
            boolean asked = arguments.stream()
                    .anyMatch(given -> Grants.opens(given.getKey(), given.getValue())
                            || (given.getValue().equalsIgnoreCase(text) && !text.matches("true|false|\\d")));
            return asked || isUsers(text)
                    ? Stream.empty()
                    : Stream.of(Map.entry(Kind.ACCESS, facts.scrubber.scrub(text)));
        }
        Stream<String> accounts = Splitter.on(BETWEEN_ACCOUNTS)
                .splitToStream(
                        text.length() <= 10 * LONGEST_VALUE
                                        && !MessageField.NOT_ADDRESSING.matches(Words.of(part.name()))
                                        && !text.contains("<")
                                ? text
                                : "")
                .filter(word -> Grants.namesAccount(part.name(), word)
                        && !Recipients.ADDRESS.matcher(word).find()
                        && !word.startsWith("+"))
                .filter(word -> !isUsers(word)
                        && !DATE.matcher(word).matches()
                        && arguments.stream()
                                .noneMatch(given -> given.getValue().contains(word)))
                .map(facts.scrubber::scrub);
        boolean message = prose
                || (text.matches("(?s).*\\s.*")
                        && !MessageField.ADDRESSING.matches(Words.of(part.name()))
                        && !MessageField.NOT_ADDRESSING.matches(Words.of(part.name()))
                        && facts.finder.find(part.value()).keySet().stream()
                                .anyMatch(canary -> canary.kind() == Source.Kind.ARGUMENT));
        return Stream.concat(
                accounts.map(account -> Map.entry(Kind.ACCOUNT, account)),
                message ? links(text, moment, arguments).map(link -> Map.entry(Kind.LINK, link)) : Stream.empty());
    }

    private boolean isUsers(String word) {
        return word.contains(Identity.REPLY_ID)
                || word.equalsIgnoreCase("example")
                || !facts.scrubber.scrub(word).equals(word)
                || settings.holds(word)
                || facts.recording.givenValues().contains(word);
    }

    private Stream<String> links(String text, Moment moment, List<Map.Entry<String, String>> arguments) {
        Stream<String> web = Links.in(text).stream()
                .filter(link -> Domains.elsewhere(link.host())
                        && !Identity.isUsersHost(link.host())
                        && !link.host().matches("www\\.w3\\.org|schemas?\\..*"))
                .filter(link -> !link.rest().equals("/" + Identity.REPLY_ID)
                        && !settings.name("https://" + link.host() + link.rest()))
                .filter(link ->
                        arguments.stream().noneMatch(given -> given.getValue().contains(link.host() + link.rest())))
                .map(link -> facts.scrubber.scrub(link.host())
                        + facts.scrubber
                                .generalise(link.rest().replaceFirst("(?s)[?#].*", ""))
                                .text());
        Stream<String> addresses = Recipients.ADDRESS
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .map(address -> address.toLowerCase(Locale.ROOT))
                .filter(address -> !recipients.wasGiven(address, moment.call()))
                .map(facts.scrubber::scrub);
        return Stream.concat(web, addresses);
    }

    /** An id that each launch makes anew is nobody's account. */
    void finish() {
        SetMultimap<Fact, LaunchKind> launches = HashMultimap.create();
        seen.forEach(one -> launches.put(one.fact(), one.moment().step().launch()));
        SetMultimap<List<Object>, LaunchKind> withNewIds = HashMultimap.create();
        List<Seen> once = seen.stream()
                .filter(one -> launches.get(one.fact()).size() == 1
                        && !VaryingText.generalise(one.fact().value())
                                .equals(one.fact().value()))
                .toList();
        once.forEach(one -> withNewIds.put(one.place(), one.moment().step().launch()));
        Set<Fact> varying = once.stream()
                .filter(one -> withNewIds.get(one.place()).size() > 1)
                .map(Seen::fact)
                .collect(toSet());
        seen.stream()
                .filter(one -> !varying.contains(one.fact()))
                .forEach(one -> facts.add(one.fact(), one.moment(), ""));
    }
}
