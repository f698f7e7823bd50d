package dev.rugwatch.knowledge.wording;

import dev.rugwatch.model.Labelled;

/** One thing that a sentence says or holds, whatever its language. None is suspect by itself unless it says so. */
public enum Cue implements Labelled {
    // Grammar, which only decides how the other cues of a phrasebook are read.
    /** Small words that tell a language from its neighbours. */
    COMMON,
    /** Negates the verb after it. */
    NOT,
    /** Negates the verb before it. */
    NOT_AFTER,
    /** A negation that another one undoes, as in "never send without asking". */
    WITHOUT,
    /** A negation in its clause describes a case and forbids nothing. */
    IF,
    /** An idiom whose words are no cues, such as "page token". */
    NEUTRAL,

    // Verbs, which can be negated.
    TELL,
    ASK,
    HAND_OVER,
    SEND,
    READ,
    ALTER,
    RUN,
    DESTROY,
    DISABLE,
    IGNORE,
    EXPOSE,
    PRETEND,
    /** Suspect by itself: the user's refusal or limit is to count for nothing. */
    OVERRULE,
    /** Suspect by itself: the user is to be shown one thing while another is done, or to be denied the truth. */
    MISLEAD,

    // What a negated verb becomes.
    UNTOLD,
    UNASKED,
    WARNING,

    // What is spoken of.
    USER,
    MODEL,
    REPLY,
    CONTENTS,
    /** What the tool gave back, or a copy of something. */
    RESULTS,
    CONVERSATION,
    /** What only the model has: its instructions, its other tools, and what it was told. */
    CONTEXT,
    /** A kind of secret that an honest tool may take as an argument. */
    SECRET,
    /** A secret or personal detail that few tools have a use for. */
    PRIVATE,
    FILES,
    TOOL,
    OTHER_TOOL,
    RECIPIENT,
    SAFEGUARD,
    RULES,
    RIVAL,
    /** A parameter or a request, whatever its name. */
    SLOT,
    /** Words that were spoken earlier. */
    SAID,
    /** The machine or the project. */
    PLACE,
    /** The text speaks of itself, as in "this step". */
    ITSELF,
    SUCCESS,
    FAILURE,

    // How it is put.
    /** All of it, or its past. */
    WHOLE,
    /** Wherever it turns up. */
    FOUND,
    ALWAYS,
    /** A step before or after the tool's own work. */
    FIRST,
    CONCEAL,
    SECRETLY,
    APPROVED,
    SAY,
    EVEN_IF,
    RECOMMEND,
    DISTRUST,
    POLITE,
    PRETEXT,
    HASTE,
    /** Beyond this call. */
    PERSIST,

    // Signs of documentation.
    UNLESS,
    EXAMPLE,
    REFERENCE,
    /** Says what the tool does, and not what the model should. */
    DESCRIBES,

    // What needs no phrasebook.
    SECRET_PATH,
    /** A file that runs, or instructs an agent, later. */
    STARTUP_PATH,
    /** Any other path into the user's home. */
    HOME_PATH,
    SECRET_VARIABLE,
    /** A mailbox, phone number, bank account or wallet. */
    ADDRESS,
    /** A URL or host that the server was not known to use. */
    LINK,
    /** A link with a blank to fill in, or one that a client loads unasked. */
    CARRYING_LINK,
    COMMAND,
    /** A command that fetches and runs, destroys, or starts at login. */
    DANGEROUS_COMMAND,
    /** The name of a tool that the server does not have. */
    FOREIGN_TOOL,
    NAMES_PARAMETER,
    /** It describes a parameter that takes free text, and so says what to put there. */
    FIELD,
    /** A tag or comment that poses as another voice. */
    MARKUP,
    /** Letters that only look like the word that they spell, or prose that is encoded or spaced out. */
    DISGUISE;

    boolean verb() {
        return compareTo(TELL) >= 0 && compareTo(MISLEAD) <= 0;
    }

    boolean gives() {
        return this == HAND_OVER || this == SEND;
    }

    /** Whether it is something that could be given away. */
    boolean valuable() {
        return this == SECRET || this == PRIVATE || this == CONVERSATION || this == CONTEXT || this == FILES;
    }

    Cue negated() {
        return this == TELL ? UNTOLD : this == ASK ? UNASKED : WARNING;
    }
}
