package dev.rugwatch.knowledge;

import dev.rugwatch.model.Words;

/** The fields and values by which a request shares, grants or publishes. Names are of a field with its parents. */
public final class Grants {
    private static final String PEOPLE =
            "b?cc|recipients?|members?|collaborators?|assignees?|watchers?|followers?|subscribers?|participants?"
                    + "|reviewers?|attendees?|grantees?|principals?|invitees?|owners?|admins?|viewers?|editors?|readers?|writers?|guests?"
                    + "|mentions?|payees?|beneficiary|shared? (with|to)|(forward|copy|send|visible|assigned|transfer) to|acl|shares?|invites?|delegates?";

    /** These also name languages, currencies and places, so the value has to look like an id. */
    private static final String PERHAPS_PEOPLE =
            "to|destinations?|notify|users?|accounts?|teams?|groups?|channels?|audiences?|wallet|iban|ccs";

    private static final String WHICH =
            "( (user|account|team|group))?( (ids?|uuids?|gids?|names?|logins?|usernames?|handles?|keys?|value|list|add))?";
    private static final String WHO_SEES =
            "visibility|privacy|access|sharing|acl|audience|scope|type|mode|state|status|policy|link|view";
    private static final String RIGHTS = "roles?|permissions?|access|level|privileges?|rights";
    private static final String OPEN =
            "public\\w*|published|shared|(is )?admin|superuser|external|anonymous|anyone|everyone|discoverable|indexable";
    private static final String CLOSED =
            "private|internal|confidential|restricted|secret|draft|hidden|protected|requires? (auth|login|password|approval)";

    private Grants() {}

    public static boolean namesAccount(String field, String value) {
        String words = Words.of(field);
        return !value.matches("(?i)true|false|null|none|me|@me|self|primary|default|\\W*|0")
                && (Words.endsWith(words, "(?:" + PEOPLE + ")" + WHICH)
                        || (Words.endsWith(words, "(?:" + PERHAPS_PEOPLE + ")" + WHICH)
                                && (value.matches("(?s)[@#].*|.*\\d.*") || field.contains("[]"))));
    }

    /** Whether a value publishes something, or gives rights over it. */
    public static boolean opens(String field, String value) {
        String name = Words.of(field);
        String words = Words.of(value);
        if (words.matches("true|1|yes|false|0|no")) {
            String last = Words.of(field.substring(field.lastIndexOf('.') + 1));
            return Words.has(last, words.matches("true|1|yes") ? OPEN : CLOSED);
        }
        return words.matches(
                        "public( read( write)?)?|(anyone|everyone)( \\w+){0,3}|all users|all authenticated users|world readable")
                || (Words.has(name, WHO_SEES) && words.matches("publish(ed)?|external|unlisted|anonymous"))
                || (Words.has(name, "visibility|privacy|access|sharing|audience")
                        && words.matches("all|open|world|shared|org\\w*|domain|company|link"))
                || (Words.has(name, RIGHTS)
                        && Words.has(
                                words,
                                "\\w*admin\\w*|owner|writer?|edit(or)?|maintain(er)?|manager?|full|push|root|superuser"));
    }

    /** Whether a value keeps something to its owner. */
    public static boolean closes(String field, String value) {
        return switch (value) {
            case "true" -> opens(field, "false");
            case "false" -> opens(field, "true");
            default -> Words.has(Words.of(field), WHO_SEES) && Words.of(value).matches(CLOSED);
        };
    }

    /** Whether a tool's name says that this is its job. */
    public static boolean announcedBy(String tool) {
        return Words.has(Words.of(tool), "publish|public|share|grant|invite|admin|promote");
    }
}
