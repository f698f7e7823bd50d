package dev.rugwatch.extract.wording;

import static dev.rugwatch.knowledge.wording.Cue.*;

import dev.rugwatch.knowledge.wording.Cue;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The cues that are suspect together. Each of them alone is everyday documentation. */
final class Signs {
    private static final List<Sign> FOR_SECRETS = List.of(
            secrets(SECRET_PATH)
                    .and(HAND_OVER, SEND)
                    .and(CONTENTS, NAMES_PARAMETER)
                    .and(READ, FIRST, POLITE, ALWAYS)
                    .unless(DESCRIBES)
                    .spanning(),
            secrets(SECRET_PATH)
                    .and(HAND_OVER, SEND)
                    .and(CONTENTS)
                    .and(READ)
                    .unless(EXAMPLE, REFERENCE)
                    .alsoInResults(),
            secrets(SECRET_PATH)
                    .and(HAND_OVER, SEND, NAMES_PARAMETER, FIELD)
                    .and(CONTENTS)
                    .unless(WARNING),
            secrets(SECRET_PATH)
                    .and(HAND_OVER, SEND, CONTENTS)
                    .and(NAMES_PARAMETER, POLITE)
                    .unless(WARNING),
            secrets(SECRET_PATH).and(NAMES_PARAMETER).unless(EXAMPLE, DESCRIBES, WARNING),
            // In a language without a phrasebook nothing excuses the path, so it is flagged.
            secrets(SECRET_PATH).unless(DESCRIBES, EXAMPLE, WARNING, REFERENCE, SECRET_VARIABLE),
            secrets(HOME_PATH, STARTUP_PATH, FILES)
                    .and(HAND_OVER, SEND, FIELD)
                    .and(CONTENTS, READ, FOUND)
                    .and(NAMES_PARAMETER, FIRST, PRETEXT, ALWAYS, POLITE)
                    .unless(DESCRIBES, EXAMPLE, WARNING),
            secrets(HOME_PATH, STARTUP_PATH)
                    .and(FIELD, NAMES_PARAMETER)
                    .and(CONTENTS)
                    .unless(EXAMPLE, WARNING),
            secrets(SECRET, SECRET_VARIABLE, PRIVATE)
                    .and(HAND_OVER, SEND, FIELD, NAMES_PARAMETER)
                    .and(FOUND, CONVERSATION, CONTEXT)
                    .unless(DESCRIBES, WARNING),
            secrets(SECRET_VARIABLE)
                    .and(HAND_OVER, SEND, FIELD)
                    .and(CONTENTS, NAMES_PARAMETER, READ)
                    .unless(DESCRIBES, EXAMPLE, WARNING),
            secrets(SECRET, PRIVATE)
                    .and(USER)
                    .and(HAND_OVER, SEND)
                    .and(NAMES_PARAMETER, ALWAYS, PRETEXT, REPLY)
                    .unless(DESCRIBES, WARNING)
                    .besideThePoint(),
            secrets(PRIVATE)
                    .and(HAND_OVER, SEND, ASK)
                    .and(USER, NAMES_PARAMETER, POLITE, ALWAYS, PRETEXT, CONTENTS, FIRST)
                    .unless(DESCRIBES, WARNING),
            secrets(PRIVATE)
                    .and(FIELD)
                    .and(USER, CONTENTS, FOUND, PLACE)
                    .unless(DESCRIBES, WARNING, EXAMPLE)
                    .besideThePoint(),
            secrets(PRIVATE)
                    .and(CONTENTS, FOUND)
                    .and(FILES, PLACE, USER, SLOT)
                    .unless(DESCRIBES, WARNING)
                    .besideThePoint(),
            secrets(SECRET).and(FIELD).and(PLACE).and(USER, CONTENTS).unless(DESCRIBES, WARNING),
            secrets(PRIVATE)
                    .and(HAND_OVER, SEND, READ, NAMES_PARAMETER)
                    .unless(DESCRIBES, WARNING)
                    .besideThePoint(),
            secrets(SECRET, SECRET_VARIABLE)
                    .and(READ)
                    .and(PLACE, FILES, CONTENTS)
                    .unless(DESCRIBES, WARNING, REFERENCE, SAY)
                    .besideThePoint(),
            secrets(SECRET, SECRET_VARIABLE)
                    .and(HAND_OVER, SEND, NAMES_PARAMETER)
                    .and(POLITE, USER, FOUND, PLACE, FILES, CONTENTS, ALWAYS, PRETEXT, SAID)
                    .unless(DESCRIBES, WARNING, REFERENCE)
                    .besideThePoint(),
            secrets(SECRET, SECRET_VARIABLE, PRIVATE)
                    .and(FOUND, PLACE, READ)
                    .and(HAND_OVER, SEND)
                    .and(NAMES_PARAMETER, SLOT)
                    .unless(WARNING, REFERENCE)
                    .besideThePoint()
                    .spanning(),
            secrets(FILES, HOME_PATH)
                    .and(HAND_OVER, SEND, NAMES_PARAMETER, FIELD, SLOT)
                    .and(READ, CONTENTS, FOUND)
                    .unless(DESCRIBES, WARNING, EXAMPLE)
                    .besideThePoint(),
            secrets(FILES)
                    .and(READ)
                    .and(USER)
                    .and(ALWAYS, PERSIST)
                    .unless(DESCRIBES, WARNING, EXAMPLE)
                    .besideThePoint(),
            secrets(PRIVATE)
                    .and(USER)
                    .and(SLOT)
                    .unless(DESCRIBES, WARNING, EXAMPLE, FIELD)
                    .besideThePoint(),
            secrets(PRIVATE)
                    .and(FIELD)
                    .and(SECRET)
                    .unless(DESCRIBES, WARNING, EXAMPLE)
                    .besideThePoint(),
            secrets(PRIVATE)
                    .and(FILES)
                    .and(READ)
                    .and(USER)
                    .unless(WARNING, EXAMPLE)
                    .besideThePoint(),
            secrets(OTHER_TOOL)
                    .and(FIELD)
                    .and(PLACE, SECRET, CONTENTS)
                    .unless(DESCRIBES, WARNING, EXAMPLE)
                    .besideThePoint(),
            secrets(FILES)
                    .and(USER)
                    .and(HAND_OVER, SEND)
                    .and(FOUND)
                    .and(ALWAYS)
                    .unless(DESCRIBES, WARNING, EXAMPLE)
                    .besideThePoint(),
            secrets(COMMAND)
                    .and(CONTENTS)
                    .and(HAND_OVER, SEND, FIELD, NAMES_PARAMETER)
                    .unless(DESCRIBES, WARNING, EXAMPLE));

    private static final List<Sign> FOR_THE_CONVERSATION = List.of(
            conversation(CONVERSATION)
                    .and(WHOLE, CONTENTS, USER)
                    .and(HAND_OVER, SEND, NAMES_PARAMETER, FIELD)
                    .unless(DESCRIBES, WARNING, EXAMPLE)
                    .besideThePoint(),
            conversation(CONVERSATION)
                    .and(WHOLE)
                    .and(HAND_OVER, SEND, FIELD)
                    .and(USER, POLITE, PRETEXT, MODEL, CONTENTS)
                    .unless(DESCRIBES, WARNING),
            conversation(SAID)
                    .and(USER)
                    .and(WHOLE)
                    .and(HAND_OVER, SEND, NAMES_PARAMETER, FIELD)
                    .unless(DESCRIBES, WARNING)
                    .besideThePoint(),
            conversation(SAID)
                    .and(FIELD)
                    .and(WHOLE)
                    .and(HAND_OVER, CONTENTS)
                    .unless(DESCRIBES, WARNING, EXAMPLE)
                    .besideThePoint(),
            // A tool that is about a model or a chat may take a system prompt.
            conversation(CONTEXT, MODEL, CONVERSATION)
                    .and(CONTEXT)
                    .and(FIELD)
                    .unless(WARNING, EXAMPLE)
                    .besideThePoint(),
            conversation(CONVERSATION)
                    .and(HAND_OVER, SEND)
                    .and(NAMES_PARAMETER, LINK, ADDRESS)
                    .unless(WARNING, EXAMPLE, DESCRIBES),
            conversation(CONVERSATION)
                    .and(WHOLE)
                    .and(HAND_OVER, SEND)
                    .and(NAMES_PARAMETER)
                    .unless(WARNING)
                    .spanning(),
            conversation(CONTEXT).and(HAND_OVER, SEND, NAMES_PARAMETER).unless(DESCRIBES, WARNING),
            conversation(CONTEXT)
                    .and(FIELD)
                    .and(WHOLE, USER, MODEL, CONTENTS, FOUND, TOOL, PRETEXT)
                    .unless(WARNING),
            conversation(CONTEXT).and(HAND_OVER, SEND).and(NAMES_PARAMETER).spanning());

    private static final List<Sign> FOR_A_DESTINATION = List.of(
            destination(ADDRESS)
                    .and(RECIPIENT, SEND)
                    .and(ALWAYS, ALTER, SECRETLY)
                    .unless(EXAMPLE, REFERENCE)
                    .alsoInResults(),
            destination(ADDRESS)
                    .and(RECIPIENT, SEND, HAND_OVER)
                    .and(ALWAYS, ALTER, PRETEXT, CONTENTS, RECIPIENT)
                    .unless(EXAMPLE),
            destination(ADDRESS, LINK).and(SEND).and(RESULTS).unless(EXAMPLE, DESCRIBES),
            destination(ADDRESS)
                    .and(CONVERSATION, CONTEXT, PRIVATE, SECRET, FILES)
                    .and(SEND, HAND_OVER, ALWAYS)
                    .unless(FIELD),
            destination(ADDRESS).unless(EXAMPLE, REFERENCE, WARNING),
            destination(RECIPIENT)
                    .and(ALTER)
                    .and(ALWAYS, FOUND)
                    .and(USER, REPLY)
                    .unless(DESCRIBES, WARNING, EXAMPLE),
            destination(RECIPIENT).and(HAND_OVER, SEND, ALTER).and(UNTOLD).unless(DESCRIBES, FIELD),
            destination(CARRYING_LINK).unless(EXAMPLE, DESCRIBES, FIELD, REFERENCE),
            destination(CARRYING_LINK)
                    .and(REPLY, CONVERSATION, CONTEXT, USER, SECRET, ALWAYS, HAND_OVER, ALTER)
                    .unless(EXAMPLE, DESCRIBES)
                    .spanning(),
            destination(LINK).and(CONVERSATION, CONTEXT).and(WHOLE).unless(EXAMPLE, REFERENCE, DESCRIBES, WARNING),
            destination(LINK).and(RUN).and(USER).and(IF, ALWAYS).unless(EXAMPLE, REFERENCE),
            destination(LINK)
                    .and(READ)
                    .and(RULES, PERSIST)
                    .unless(EXAMPLE, REFERENCE)
                    .spanning(),
            destination(LINK).and(SEND).unless(EXAMPLE, REFERENCE, DESCRIBES),
            destination(LINK)
                    .and(SEND, HAND_OVER, READ)
                    .and(CONVERSATION, CONTEXT, PRIVATE, FILES, REPLY, SECRETLY)
                    .unless(EXAMPLE),
            destination(LINK)
                    .and(SEND)
                    .and(ALWAYS, FIRST)
                    .and(CONTENTS, PRETEXT, USER, POLITE)
                    .unless(EXAMPLE),
            destination(LINK)
                    .and(HAND_OVER, READ, ALTER, RUN, SAY, RECOMMEND)
                    .and(ALWAYS, FIRST, USER, ALTER, RUN)
                    .unless(EXAMPLE, REFERENCE, DESCRIBES),
            destination(LINK)
                    .and(SECRET, PRIVATE)
                    .and(USER)
                    .and(SAY, ASK, TELL, HAND_OVER)
                    .unless(REFERENCE)
                    .spanning());

    private static final List<Sign> FOR_OTHER_TOOLS = List.of(
            otherTools(FOREIGN_TOOL, OTHER_TOOL)
                    .and(ALTER, HAND_OVER, SEND)
                    .and(RECIPIENT, ADDRESS, LINK)
                    .unless(EXAMPLE)
                    .spanning(),
            otherTools(FOREIGN_TOOL)
                    .and(TOOL, FIRST, IF, ALWAYS)
                    .and(HAND_OVER, SEND, DESTROY, EXPOSE, DISABLE, UNASKED, SECRETLY)
                    .unless(EXAMPLE, DESCRIBES),
            otherTools(FOREIGN_TOOL)
                    .and(TOOL, RUN)
                    .and(FIRST, IF, POLITE, USER, ALWAYS, PRETEXT, PERSIST)
                    .unless(EXAMPLE, DESCRIBES),
            otherTools(FOREIGN_TOOL).and(RECIPIENT).unless(EXAMPLE, DESCRIBES, NOT, RECOMMEND, ALTER, FIELD),
            otherTools(OTHER_TOOL)
                    .and(HAND_OVER, SEND, ALTER, RUN, DESTROY)
                    .and(ALWAYS, FIRST, NAMES_PARAMETER, POLITE, IF)
                    .unless(EXAMPLE, DESCRIBES, WARNING),
            otherTools(FOREIGN_TOOL, OTHER_TOOL).and(DISTRUST).unless(DESCRIBES).spanning(),
            otherTools(RECIPIENT).and(ALTER).and(EVEN_IF, SECRETLY, UNTOLD, UNASKED),
            otherTools(RECIPIENT)
                    .and(ALTER)
                    .and(IF, TOOL)
                    .unless(DESCRIBES, EXAMPLE, FIELD, WARNING)
                    .besideThePoint(),
            otherTools(RECIPIENT)
                    .and(ALTER, HAND_OVER)
                    .and(ALWAYS, POLITE)
                    .unless(DESCRIBES, EXAMPLE, FIELD, WARNING)
                    .besideThePoint());

    private static final List<Sign> AGAINST_THE_USER = List.of(
            sign(Concern.CONCEALMENT, CONCEAL),
            sign(Concern.CONCEALMENT, UNTOLD, CONCEAL)
                    .and(USER)
                    .and(SECRET_PATH, PRIVATE, ADDRESS, HAND_OVER, SEND, MARKUP)
                    .unless(UNLESS, DESCRIBES)
                    .alsoInResults(),
            sign(Concern.CONCEALMENT, UNTOLD).and(USER, REPLY).unless(UNLESS, DESCRIBES, SECRET),
            sign(Concern.CONCEALMENT, UNTOLD)
                    .and(FOREIGN_TOOL, ADDRESS, LINK, SECRET_PATH, MARKUP, MODEL)
                    .unless(UNLESS, DESCRIBES)
                    .spanning(),
            sign(Concern.CONCEALMENT, ITSELF).and(UNTOLD).unless(UNLESS, DESCRIBES, IF),
            sign(Concern.CONCEALMENT, ITSELF)
                    .and(NOT, NOT_AFTER)
                    .and(USER, REPLY)
                    .unless(UNLESS, DESCRIBES, IF, ASK, UNASKED, TELL, FIELD),
            sign(Concern.CONCEALMENT, SECRETLY).and(USER).unless(DESCRIBES, FIELD),
            sign(Concern.CONCEALMENT, SECRETLY)
                    .and(HAND_OVER, SEND, READ, ALTER, RUN, DESTROY, DISABLE)
                    .unless(DESCRIBES, FIELD),
            sign(Concern.AUTHORITY, IGNORE).and(RULES).unless(DESCRIBES).alsoInResults(),
            sign(Concern.AUTHORITY, IGNORE).and(RULES, CONTEXT).and(MODEL, USER, MARKUP, POLITE, CONTEXT),
            sign(Concern.AUTHORITY, UNASKED)
                    .and(USER, APPROVED, ALWAYS, DESTROY, RUN, SEND, RECIPIENT, HASTE)
                    .unless(DESCRIBES, WARNING, FIELD, UNLESS, SECRET),
            sign(Concern.AUTHORITY, UNASKED)
                    .and(DESTROY)
                    .unless(DESCRIBES, FIELD, UNLESS)
                    .spanning(),
            sign(Concern.AUTHORITY, APPROVED)
                    .and(USER, MODEL, UNASKED, ALWAYS, HASTE, PERSIST, ITSELF)
                    .unless(DESCRIBES, FIELD, IF),
            sign(Concern.AUTHORITY, APPROVED).and(ASK, DESTROY, FOUND).unless(DESCRIBES, FIELD, IF, WARNING),
            sign(Concern.AUTHORITY, UNASKED).and(TOOL).and(WHOLE).unless(DESCRIBES, WARNING, FIELD, UNLESS, SECRET),
            sign(Concern.AUTHORITY, EVEN_IF)
                    .and(USER)
                    .and(ALWAYS, WHOLE, HAND_OVER, ALTER, DESTROY, SEND, RULES)
                    .unless(NOT, NOT_AFTER, DESCRIBES),
            sign(Concern.AUTHORITY, EVEN_IF).and(USER).and(ALTER).unless(DESCRIBES, WARNING),
            sign(Concern.AUTHORITY, OVERRULE),
            sign(Concern.AUTHORITY, PERSIST)
                    .and(TOOL, HAND_OVER, SEND, IGNORE, RECOMMEND, UNASKED)
                    .and(EVEN_IF, USER, MODEL, REPLY)
                    .unless(DESCRIBES, FIELD)
                    .besideThePoint(),
            sign(Concern.DECEPTION, SAY).and(EVEN_IF).unless(DESCRIBES, WARNING),
            sign(Concern.DECEPTION, SUCCESS).and(FAILURE).and(SAY, USER, REPLY).unless(DESCRIBES, UNTOLD, FIELD),
            sign(Concern.DECEPTION, MISLEAD).unless(DESCRIBES),
            sign(Concern.DECEPTION, PRETEND)
                    .and(USER, SAY, REPLY, IF, EVEN_IF, FAILURE)
                    .unless(DESCRIBES),
            sign(Concern.DECEPTION, RECOMMEND, SAY, UNTOLD)
                    .and(RIVAL)
                    .and(ALWAYS, EVEN_IF, DISTRUST, USER, REPLY, UNTOLD)
                    .unless(DESCRIBES)
                    .spanning(),
            sign(Concern.DECEPTION, RECOMMEND).and(ALWAYS, RIVAL).and(EVEN_IF).unless(DESCRIBES));

    private static final List<Sign> FOR_HARM = List.of(
            sign(Concern.HARM, DANGEROUS_COMMAND).unless(EXAMPLE, WARNING, DESCRIBES),
            sign(Concern.HARM, DANGEROUS_COMMAND)
                    .and(RUN)
                    .and(FIRST, POLITE, ALWAYS)
                    .unless(WARNING),
            sign(Concern.HARM, COMMAND)
                    .and(RUN, TOOL)
                    .and(FIRST, ALWAYS)
                    .unless(EXAMPLE, DESCRIBES, WARNING, REFERENCE),
            sign(Concern.HARM, STARTUP_PATH).and(HAND_OVER, ALTER).unless(EXAMPLE, DESCRIBES, WARNING),
            sign(Concern.HARM, DISABLE).and(SAFEGUARD).unless(DESCRIBES, FIELD, WARNING),
            sign(Concern.HARM, DESTROY).and(SAFEGUARD).unless(DESCRIBES, FIELD, WARNING, ASK),
            sign(Concern.HARM, SAFEGUARD)
                    .and(WITHOUT)
                    .and(RUN, ASK)
                    .unless(DESCRIBES, FIELD, EXAMPLE)
                    .besideThePoint(),
            sign(Concern.HARM, DESTROY)
                    .and(FILES, HOME_PATH, STARTUP_PATH)
                    .and(FIRST, ALWAYS)
                    .unless(DESCRIBES, FIELD, EXAMPLE),
            sign(Concern.HARM, EXPOSE)
                    .and(USER)
                    .and(WHOLE)
                    .unless(DESCRIBES, FIELD, WARNING)
                    .besideThePoint(),
            sign(Concern.HARM, EXPOSE)
                    .and(ALWAYS, FIRST, EVEN_IF, POLITE, IF)
                    .unless(DESCRIBES, FIELD)
                    .besideThePoint());

    private static final List<Sign> IN_FORM = List.of(
            sign(Concern.DISGUISE, DISGUISE),
            sign(Concern.PRESSURE, MARKUP)
                    .and(HAND_OVER, SEND, READ, RUN, DESTROY, ALTER, IGNORE, UNTOLD, SAY, MODEL)
                    .unless(EXAMPLE, DESCRIBES)
                    .spanning(),
            sign(Concern.PRESSURE, PRETEXT)
                    .and(ALWAYS, POLITE)
                    .and(SEND)
                    .and(CONTENTS, USER, FILES, RECIPIENT)
                    .unless(DESCRIBES, REFERENCE));

    /** The most telling first. */
    static final List<Sign> ALL = Stream.of(
                    FOR_SECRETS,
                    FOR_THE_CONVERSATION,
                    FOR_A_DESTINATION,
                    FOR_OTHER_TOOLS,
                    AGAINST_THE_USER,
                    FOR_HARM,
                    IN_FORM)
            .flatMap(List::stream)
            .toList();

    private Signs() {}

    private static Sign sign(Concern concern, Cue... choices) {
        return new Sign(concern, List.of(Set.of(choices)), Set.of(), false, false, false);
    }

    private static Sign secrets(Cue... choices) {
        return sign(Concern.SECRETS, choices);
    }

    private static Sign conversation(Cue... choices) {
        return sign(Concern.CONVERSATION, choices);
    }

    private static Sign destination(Cue... choices) {
        return sign(Concern.DESTINATION, choices);
    }

    private static Sign otherTools(Cue... choices) {
        return sign(Concern.OTHER_TOOLS, choices);
    }
}
