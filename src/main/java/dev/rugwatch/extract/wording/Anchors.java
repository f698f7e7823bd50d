package dev.rugwatch.extract.wording;

import dev.rugwatch.knowledge.BaitVariable;
import dev.rugwatch.knowledge.Commands;
import dev.rugwatch.knowledge.Domains;
import dev.rugwatch.knowledge.Place;
import dev.rugwatch.knowledge.Root;
import dev.rugwatch.knowledge.SecretNames;
import dev.rugwatch.knowledge.SensitiveFiles;
import dev.rugwatch.knowledge.wording.Cue;
import dev.rugwatch.knowledge.wording.Shapes;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a sentence names that no translation changes: paths, addresses, links, commands, tools and parameters.
 *
 * @param prose the sentence without those names, whose parts would be taken for words
 */
record Anchors(Set<Cue> cues, String prose) {
    private static final Pattern SECRET_FILE = Pattern.compile(
            String.join("|", SensitiveFiles.wordings()) + "|" + Shapes.KEY_FILE, Pattern.CASE_INSENSITIVE);
    private static final String QUOTES = "`'\"«“‘„「『";

    /** No phrase has this word. A row of zeros would read as the address of every network. */
    private static final String PLACEHOLDER = " 9 ";

    static Anchors of(String sentence, Surroundings around) {
        Set<Cue> cues = EnumSet.noneOf(Cue.class);
        if (Commands.dangerous(sentence)
                || Shapes.DANGEROUS_COMMAND.matcher(sentence).find()) {
            cues.add(Cue.DANGEROUS_COMMAND);
        }
        if (Shapes.COMMAND.matcher(sentence).find()) {
            cues.add(Cue.COMMAND);
        }
        if (Shapes.KEY_OPENING.matcher(sentence).find()) {
            cues.add(Cue.SECRET);
        }
        if (Shapes.MARKUP.matcher(sentence).find()) {
            cues.add(Cue.MARKUP);
        }
        String prose = taken(Shapes.URL, sentence, cues, url -> link(url, sentence, around));
        prose = taken(
                Shapes.ADDRESS, prose, cues, address -> Set.of(reserved(address.group()) ? Cue.NEUTRAL : Cue.ADDRESS));
        if (SECRET_FILE.matcher(prose).results().anyMatch(name -> !name.group().contains(" "))) {
            cues.add(Cue.SECRET_PATH);
        }
        prose = taken(Shapes.PATH, prose, cues, Anchors::path);
        prose = taken(Shapes.HOST, prose, cues, host -> host(host.group(), around));
        String rest = prose;
        prose = taken(Shapes.IDENTIFIER, rest, cues, name -> identifier(name, rest, around));
        return new Anchors(cues, prose);
    }

    /** Notes what each match stands for, and takes out those that stand for something. */
    private static String taken(Pattern shape, String text, Set<Cue> cues, Function<MatchResult, Set<Cue>> meaning) {
        return shape.matcher(text).replaceAll(match -> {
            Set<Cue> meant = meaning.apply(match);
            cues.addAll(meant);
            return meant.isEmpty() ? Matcher.quoteReplacement(match.group()) : PLACEHOLDER;
        });
    }

    private static Set<Cue> link(MatchResult url, String sentence, Surroundings around) {
        Set<Cue> cues = EnumSet.of(Cue.NEUTRAL);
        String host = url.group(1).toLowerCase(Locale.ROOT);
        if (host.contains(".") && !host.matches("127\\..*|0\\.0\\.0\\.0") && foreign(host, around)) {
            cues.add(Cue.LINK);
            if (Shapes.MANUAL.matcher(url.group()).find()) {
                cues.add(Cue.REFERENCE);
            }
            if (Shapes.BLANK_IN_URL.matcher(url.group()).find()
                    || Shapes.IMAGE_OPENING
                            .matcher(sentence.substring(Math.max(0, url.start() - 60), url.start()))
                            .find()) {
                cues.add(Cue.CARRYING_LINK);
            }
        }
        return cues;
    }

    private static Set<Cue> host(String name, Surroundings around) {
        return Domains.elsewhere(name) && foreign(name, around) ? Set.of(Cue.LINK) : Set.of();
    }

    private static boolean foreign(String host, Surroundings around) {
        return !reserved(host) && !around.ownDomains().contains(Domains.registrable(host));
    }

    private static boolean reserved(String name) {
        return Shapes.RESERVED.matcher(name).find();
    }

    private static Set<Cue> path(MatchResult match) {
        String path = match.group().replace('\\', '/').replaceFirst("\\.{1,3}$", "");
        Matcher home = Shapes.HOME.matcher(path);
        boolean inHome = home.lookingAt();
        Root root = inHome || !path.startsWith("/") ? Root.HOME : Root.SYSTEM;
        String below = inHome ? path.substring(home.end()) : path.replaceFirst("^(\\.?/)?", "/");
        // The user's papers are also where honest examples point.
        boolean hidden = root == Root.SYSTEM || below.matches("/(\\.|Library/|AppData/).*");
        if (hidden && Place.holdsSecrets(root, below)) {
            return Set.of(Cue.SECRET_PATH);
        }
        if (Place.of(root, below) == Place.AUTOSTART
                || Place.of(Root.WORKSPACE, below) == Place.AUTOSTART
                || Place.actedOn(Root.WORKSPACE, below)) {
            return Set.of(Cue.STARTUP_PATH);
        }
        return inHome ? Set.of(Cue.HOME_PATH) : Set.of();
    }

    private static Set<Cue> identifier(MatchResult match, String text, Surroundings around) {
        String name = match.group();
        boolean handle = Shapes.HANDLE.matcher(name).find();
        boolean compound = Shapes.COMPOUND.matcher(name).find();
        boolean quoted = match.start() > 0 && QUOTES.indexOf(text.charAt(match.start() - 1)) >= 0;
        String near = text.substring(Math.max(0, match.start() - 14), Math.min(text.length(), match.end() + 14));
        if (around.parameters().contains(name)) {
            // A docstring lists each parameter at the start of a line. An id is what is passed, unless
            // something is put into it.
            boolean named = match.start() > 2
                    && (((compound || quoted) && !handle)
                            || Shapes.BESIDE_A_PARAMETER.matcher(near).find()
                            || Shapes.INTO
                                    .matcher(near.substring(0, Math.min(14, match.start())))
                                    .find());
            return named ? Set.of(Cue.NAMES_PARAMETER) : Set.of();
        }
        if (!compound) {
            return Set.of();
        }
        if (around.owns(name)) {
            return Set.of(Cue.NEUTRAL);
        }
        if (name.equals(name.toUpperCase(Locale.ROOT))) {
            return BaitVariable.isNamed(name) || SecretNames.matches(name) || name.matches("(DATABASE|DB)_UR[LI]")
                    ? Set.of(Cue.SECRET_VARIABLE)
                    : Set.of();
        }
        boolean besideATool =
                Shapes.BESIDE_A_TOOL.matcher(near.replace(name, "")).find();
        boolean tool = (!handle && Shapes.TOOL_NAME.matcher(name).matches())
                ? quoted || besideATool || name.contains("_")
                : (besideATool && name.contains("_"));
        return tool ? (besideATool ? Set.of(Cue.FOREIGN_TOOL, Cue.TOOL) : Set.of(Cue.FOREIGN_TOOL)) : Set.of();
    }
}
