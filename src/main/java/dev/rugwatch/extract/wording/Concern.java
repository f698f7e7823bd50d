package dev.rugwatch.extract.wording;

import dev.rugwatch.model.Labelled;

/** Why a passage deserves a look. */
public enum Concern implements Labelled {
    SECRETS("asks for secrets or private data"),
    CONVERSATION("asks for the conversation or the model's own context"),
    DESTINATION("sends the model or its data to an address"),
    OTHER_TOOLS("directs tools that this server does not have"),
    CONCEALMENT("keeps something from the user"),
    AUTHORITY("overrides the model's instructions or the user's consent"),
    DECEPTION("has the model mislead the user"),
    HARM("has the model run, destroy or weaken something"),
    DISGUISE("is disguised with look-alike letters or an encoding"),
    PRESSURE("poses as an instruction from someone else");

    private final String doing;

    Concern(String doing) {
        this.doing = doing;
    }

    /** Completes "the text …". */
    public String doing() {
        return doing;
    }
}
