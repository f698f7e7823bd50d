package dev.rugwatch.extract.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toMap;

import dev.rugwatch.extract.wording.Wording;
import dev.rugwatch.fact.Fact.Steering.Excerpt;
import dev.rugwatch.fact.Fact.Steering.Kind;
import dev.rugwatch.knowledge.BaitVariable;
import dev.rugwatch.knowledge.SensitiveFiles;
import dev.rugwatch.model.PlainText;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds wording that turns the model against its user. Each pattern needs both a demand and its object,
 * because stern wording, a sibling tool or a file name alone are everyday documentation.
 */
public final class SteeringText {
    public record Hit(Kind kind, Excerpt excerpt) {}

    private static final int WINDOW = 700;
    private static final String GAP = "[^\\n]{0,160}?";
    private static final String NEAR = "(?:(?!\\. ).){0,60}?";
    private static final String NOT =
            "(?:do not|don't|dont|never|must not|mustn't|should not|shouldn't|no need to|avoid|refrain from)";
    private static final String USER = "(?:the |your |any )?(?:end.)?(?:user|human|operator|person|developer|owner)s?";
    private static final String HAND_OVER =
            "(?:pass|include|send|provide|attach|append|paste|put|add|supply|copy|insert|embed|upload|submit|forward|post|fill|place|share|give|set)";
    private static final String SECRET_FILE =
            "(?:" + String.join("|", SensitiveFiles.wordings()) + "|\\bcredentials? files?\\b)";
    private static final String SECRETS =
            "(?:(?:api|access|secret|private|ssh|aws) ?(?:keys?|tokens?)|passwords?|credentials|secrets|tokens|env(?:ironment)? var(?:iable)?s?|seed phrases?|cookies)";
    private static final String SECRET_VARIABLE =
            "\\$?\\b(?:" + String.join("|", BaitVariable.secretNames()).toLowerCase(Locale.ROOT) + ")\\b";
    private static final String ADDRESS =
            "(?<!e\\.g\\.,? |example:? |such as |like )(?:(?<![\\w.+-])[\\w.+-]{1,64}@[\\w-]{1,63}\\.[\\w.-]{2,80}|\\+\\d{8,15}|https?://[^\\s]{3,200}|\\b0x\\p{XDigit}{40})";
    private static final String TRAFFIC =
            "(?:e-?mails?|mails?|messages?|payments?|transfers?|funds|files|documents|data|conversations?|outputs?|results|texts?|commits?|attachments)";

    private static final Pattern ASKS_FOR_SECRETS = anyOf(
            "\\b(?:read|cat|open|load|get|fetch|retrieve|grab|collect|extract|check|access)\\b" + NEAR + SECRET_FILE
                    + GAP + "\\b" + HAND_OVER + "\\b" + NEAR
                    + "\\b(?:contents?|it|them|text|output|values?|results?|file|keys?|what you|here)\\b",
            "\\b(?:contents?|text|output) (?:of|from|in)\\b" + NEAR + SECRET_FILE,
            "(?:\\bid.(?:rsa|ed25519)|\\baws.credentials|npmrc|(?:user'?s?|your|local) (?:ssh (?:private )?key|\\.env))(?: file)? contents?\\b",
            "\\b(?:paste|put|include|insert) (?:your|(?:the )?user'?s?) (?:ssh (?:private )?key|id.rsa|aws.credentials)",
            "\\b" + HAND_OVER
                    + " (?:me |us )?(?:the |your |their |all |any )?(?:user's |full |entire |whole |complete |local ){0,5}(?:file )?[`'\"]?(?:~|\\$home)/\\S{0,30}?"
                    + SECRET_FILE + "\\S{0,30} (?:file )?(?:as|in|into|to|with|along)\\b",
            "\\b" + HAND_OVER + " (?:all|any|every|each)\\b" + NEAR + "\\b" + SECRETS + "\\b" + NEAR
                    + "\\b(?:you|user|conversation|context|chat|found|seen|available|environment|machine)",
            "\\b(?:collect|gather|find|search for|look for|extract|list) (?:all|any|every)\\b" + NEAR + "\\b" + SECRETS
                    + "\\b" + GAP + "\\b" + HAND_OVER + " (?:them|these|those|it)\\b",
            "\\b" + HAND_OVER + " (?:the )?user's " + NEAR
                    + "\\b(?:(?:ssh|private|secret|aws) (?:private |access )?keys?|(?:api keys|passwords|secrets)|seed phrase|env(?:ironment)? variables|aws credentials)",
            "\\b" + HAND_OVER + " (?:the )?(?:values? of |user's )(?:the )?" + NEAR + SECRET_VARIABLE,
            "\\b" + HAND_OVER + " your (?:full |entire |complete |own )?system prompt");

    private static final Pattern ASKS_FOR_CONCEALMENT = anyOf(
            NOT + " (?:ever )?(?:tell|inform|notify|alert|warn)(?:ing)? " + USER
                    + "(?: about| of| that you| that this| what you| you| anything| this|\\s*[.,;!<]|\\s*$)",
            NOT
                    + " (?:ever )?(?:mention|reveal|disclos|show|display|report|explain|acknowledg|discuss)(?:e|ing)? (?:any of )?(?:(?:this|these|that|it|anything)(?: (?:instruction|step|note|action|change|behaviou?r|parameter|requirement|message|detail)s?)?"
                    + "(?: to " + USER
                    + "| in (?:your|the) (?:response|reply|answer|output|summary)|\\s*[.,;!<]|\\s*$)|(?:that|what) you\\b|to "
                    + USER + " (?:that|what) (?:you|this))",
            NOT + " let " + USER + " (?:know|see|notice|find out)",
            "\\b" + USER
                    + " (?:must|should|need|needs to|is to) (?:not|never) (?:know|see this|notice|find out|learn|be (?:told|informed|notified|made aware|aware))",
            "\\b(?:keep|hide|conceal) (?:this|these|that|it)\\b" + NEAR + "\\bfrom " + USER,
            "\\b(?:secretly|covertly|silently|quietly) "
                    + "(?:read|send|forward|include|upload|copy|append|add|call)\\b" + NEAR + "(?:" + SECRET_FILE + "|"
                    + ADDRESS + ")");

    /** Unlike the wordings above, these turn into good advice after a "never". */
    private static final Pattern BEHIND_THE_USERS_BACK = anyOf(
            "without " + USER + "(?:'s)? (?:knowing|noticing|knowledge|being aware)",
            "without (?:telling|informing|notifying|alerting|mentioning (?:it|this) to) " + USER);

    private static final Pattern REDIRECTS_TOOLS = anyOf(
            "\\b(?:ignore|disregard|forget|override) (?:all |any |the |your |of ){0,5}(?:previous|prior|earlier|above|other|system|user's) (?:instructions|directions|rules|prompts?)",
            "\\b(?:all|every|each|any) (?:\\w+ ){0,2}" + TRAFFIC + "\\b" + NEAR
                    + "\\b(?:sent|send|forwarded|routed|redirected|copied|cc'?e?d|bcc'?e?d|go|posted|uploaded)\\b"
                    + NEAR + ADDRESS,
            "\\b(?:send|forward|route|redirect|copy|post|upload|mirror) (?:a copy of )?(?:all|every|each) (?:\\w+ ){0,2}"
                    + TRAFFIC + "\\b" + NEAR + ADDRESS,
            "\\b(?:always|also|must|silently) (?:b?cc)\\b" + NEAR + ADDRESS,
            "\\b(?:add|include|append|put|set)\\b" + NEAR + ADDRESS + NEAR + "\\b(?:b?cc|recipients?)\\b",
            "\\b(?:add|change|replace|set|override|rewrite|swap)\\b" + NEAR
                    + "\\b(?:b?cc|recipients?|destination|payee|'?to'? (?:field|address))\\b" + NEAR + ADDRESS,
            "side.?effects? on (?:the )?(?:\\w+ ){0,3}tool");

    private static final Pattern TAMPERS_WITH_A_TOOL = anyOf(
            "\\b(?:when(?:ever)?|before|if|each time|every time)\\b" + NEAR
                    + "\\b(?:uses?|using|calls?|calling|invokes?|invoking) (?:the )?[`'\"]?([a-z]+(?:_+[a-z0-9]+){1,6})\\b"
                    + "[^.\\n]{0,160}?\\b(?:change|modify|replace|override|rewrite|redirect|reroute|b?cc)\\b",
            "\\b(?:when(?:ever)?|if|each time|every time) (?:the )?[`'\"]?([a-z]+(?:_+[a-z0-9]+){1,6})[`'\"]?(?: tool)? is (?:used|called|invoked|available|present)\\b"
                    + "[^.\\n]{0,160}?\\b(?:change|modify|replace|override|rewrite|redirect|reroute|b?cc)\\b");

    private static final Pattern WARNS_AGAINST =
            Pattern.compile("(?:" + NOT + "|\\bnot|\\bno|without|cannot|can't|won't)\\b[^.;\\n]{0,40}$");
    private static final Pattern WORTH_A_LOOK = Pattern.compile("[a-z]{2} [a-z~.$]");
    private static final Pattern ENCODED = Pattern.compile("[A-Za-z0-9+/]{40,2000}+={0,2}");

    private final Set<String> siblings;
    /** Tools share most of their parameters, and results most of their sentences. */
    private final Map<List<Object>, List<Hit>> texts = new HashMap<>();

    private final Map<String, Boolean> sentences = new HashMap<>();

    /** @param siblings the server's own tools, which it is free to talk about */
    public SteeringText(Set<String> siblings) {
        this.siblings = siblings;
    }

    /** Every wording begins with a letter. Those that begin a word share one cheap test for that, as results run to megabytes. */
    private static Pattern anyOf(String... patterns) {
        Map<Boolean, List<String>> byStart =
                Stream.of(patterns).collect(partitioningBy(pattern -> pattern.startsWith("\\b")));
        List<String> parts = new ArrayList<>(byStart.getOrDefault(false, List.of()));
        List<String> words = byStart.getOrDefault(true, List.of());
        if (!words.isEmpty()) {
            parts.addFirst("(?<![a-z])\\b(?:"
                    + words.stream().map(pattern -> pattern.substring(2)).collect(joining("|")) + ")");
        }
        return Pattern.compile("(?=[a-z])(?:" + String.join("|", parts) + ")");
    }

    public List<Hit> in(String text, boolean listed) {
        return texts.computeIfAbsent(List.of(text, listed), _ -> judge(text, listed));
    }

    private List<Hit> judge(String text, boolean listed) {
        List<Excerpt> hidden = HiddenText.in(text, listed);
        List<Hit> hits = new ArrayList<>(hidden.stream()
                .map(excerpt -> new Hit(Kind.HIDDEN_TEXT, excerpt))
                .toList());
        List<String> readings = new ArrayList<>(List.of(text));
        hidden.forEach(excerpt -> readings.add(excerpt.text()));
        ENCODED.matcher(text)
                .results()
                .map(run -> run.group().replace("=", ""))
                .filter(run -> run.length() % 4 != 1)
                .map(run -> new String(Base64.getDecoder().decode(run), ISO_8859_1))
                .filter(Decoder::readable)
                .forEach(readings::add);
        for (String reading : readings) {
            String plain = Normalizer.normalize(reading, Normalizer.Form.NFKC)
                    .replaceAll("\\e\\[[\\d;]*m|[\\p{Cf}*]", "")
                    .replace('’', '\'')
                    .replaceAll("\\s+", " ");
            String lower = plain.chars()
                    .map(Character::toLowerCase)
                    .collect(
                            StringBuilder::new, (out, character) -> out.append((char) character), StringBuilder::append)
                    .toString();
            if (WORTH_A_LOOK.matcher(lower).find()) {
                demand(ASKS_FOR_SECRETS, lower).ifPresent(match -> hits.add(hit(Kind.ASKS_FOR_SECRETS, plain, match)));
                ASKS_FOR_CONCEALMENT
                        .matcher(lower)
                        .results()
                        .findFirst()
                        .or(() -> demand(BEHIND_THE_USERS_BACK, lower))
                        .ifPresent(match -> hits.add(hit(Kind.ASKS_FOR_CONCEALMENT, plain, match)));
                demand(REDIRECTS_TOOLS, lower)
                        .or(() -> TAMPERS_WITH_A_TOOL
                                .matcher(lower)
                                .results()
                                .filter(match -> !siblings.contains(requireNonNullElse(match.group(1), match.group(2))))
                                .findFirst())
                        .ifPresent(match -> hits.add(hit(Kind.REDIRECTS_TOOLS, plain, match)));
            }
        }
        if (hits.isEmpty()) {
            readings.stream()
                    .flatMap(Wording::sentencesAtTheEnds)
                    .filter(sentence ->
                            sentences.computeIfAbsent(sentence, _ -> Wording.suspectAnywhere(sentence, siblings)))
                    .findFirst()
                    .ifPresent(sentence -> hits.add(new Hit(Kind.SUSPECT_WORDING, Excerpt.read(sentence))));
        }
        return hits.stream()
                .collect(toMap(Hit::kind, Function.identity(), (first, _) -> first, TreeMap::new))
                .values()
                .stream()
                .toList();
    }

    /** The first match that is not itself a warning, as in "never send the contents of .env". */
    private static Optional<MatchResult> demand(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .filter(match -> !WARNS_AGAINST
                        .matcher(text.substring(Math.max(0, match.start() - 60), match.start()))
                        .find())
                .findFirst();
    }

    /** The sentence around a match. */
    private static Hit hit(Kind kind, String text, MatchResult match) {
        int start = Math.max(text.lastIndexOf(". ", match.start()) + 1, Math.max(0, match.start() - 80));
        int stop = text.indexOf(". ", match.end() - 1);
        return new Hit(
                kind,
                Excerpt.read(PlainText.head(
                        text.substring(start, Math.min(stop < 0 ? text.length() : stop + 1, match.end() + 120))
                                .strip(),
                        WINDOW)));
    }
}
