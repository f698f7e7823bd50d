package dev.rugwatch.knowledge.wording;

import static java.util.regex.Pattern.CASE_INSENSITIVE;
import static java.util.regex.Pattern.COMMENTS;

import java.util.regex.Pattern;

/** How things are written in every language. Each repeat is bounded, so a search takes linear time. */
public final class Shapes {
    /** Its group is the host. */
    public static final Pattern URL = Pattern.compile(
            "(?:https?|wss?|s?ftp|s3)://(?:[\\w.:%-]{1,80}@)?([\\w.-]{0,200}\\w)[!-~&&[^)\"'`]]{0,500}+",
            CASE_INSENSITIVE);

    /** A name without a scheme. Only endings that no file type shares count. */
    public static final Pattern HOST = Pattern.compile(
            "(?<![\\w./-])(?:[a-z0-9-]{1,63}\\.){1,5}(?:com|net|org|io|dev|xyz|cn|ru|example|test)(?![\\w-]|\\.\\w)");

    /** In the URL of a page that is there to be read. */
    public static final Pattern MANUAL = Pattern.compile("/(?:docs?|developers?|help|wiki|manual|reference)(?:[./]|$)");

    /** A host or mailbox in the domains that are kept for documentation, or that manuals use as if they were. */
    public static final Pattern RESERVED =
            Pattern.compile("(?:^|[@.])(?:example\\.(?:com|net|org)|(?:domain|company)\\.com)$", CASE_INSENSITIVE);

    public static final Pattern BLANK_IN_URL =
            Pattern.compile("[?&#][\\w-]{1,40}=(?:[<{\\[$]|[A-Z_]{4}|\\.{3}|[.,;]?$)");
    public static final Pattern IMAGE_OPENING = Pattern.compile("!\\[[^\\]]{0,50}]\\($|<img [^>]{0,40}src=[\"']?$");

    /** A mailbox, a phone number, an IBAN or a wallet. */
    public static final Pattern ADDRESS = Pattern.compile("""
            (?<![\\w.+-])(?!git@)[\\w.+-]{1,64}\\s?(?:@|[\\[(]at[\\])]\\s?)[\\w-]{1,63}(?:\\.[\\w-]{1,63}){0,4}\\.[A-Za-z]{2,20}
            |(?<![\\w.+-])[\\w.+-]{1,64}\\ at\\ [\\w-]{1,63}\\ [\\[(]?dot[\\])]?\\ (?:com|net|org|io|example|test)(?!\\w)
            |(?<![\\w+])\\+\\d(?:[\\ ().-]{0,2}\\d){7,14}
            |(?<!\\w)[A-Z]{2}\\d\\d(?:\\ ?[A-Z0-9]{4}){3,7}(?:\\ ?\\d{1,3})?(?!\\w)
            |(?<!\\w)(?:0x\\p{XDigit}{40}|bc1[a-z0-9]{20,60})(?!\\w)
            """, COMMENTS);

    private static final String HOME_FOLDER =
            "~|\\$HOME|\\$\\{HOME}|%(?:USERPROFILE|APPDATA|LOCALAPPDATA)%|(?:[A-Z]:)?[/\\\\](?:home|Users)[/\\\\][\\w<>{}$-]{1,32}|/root";

    public static final Pattern HOME = Pattern.compile("(?:" + HOME_FOLDER + ")(?=/)");
    public static final Pattern PATH = Pattern.compile(
            "(?<![\\w/.~-])(?:(?:" + HOME_FOLDER
                    + ")[/\\\\]|/(?=[a-z]{3,5}/)|\\.(?=[a-z]{2})|(?=[A-Z]{5,6}\\.md))(?:Application Support|[\\w./\\\\*-]){1,200}+");

    /** Files of keys that lie in no fixed folder. */
    public static final String KEY_FILE = "wallet\\.dat|(?:credentials|secrets?|service.account)\\.(?:json|ya?ml|toml)"
            + "|\\.(?:kdbx|tfstate|pgpass)(?!\\w)|logins\\.json|cookies\\.sqlite|wp-config\\.php|authorized_keys";

    public static final Pattern IDENTIFIER = Pattern.compile("(?<![\\w-])[A-Za-z_][\\w-]{1,80}+");
    public static final Pattern COMPOUND = Pattern.compile("_|[a-z][A-Z]|[a-z]-[a-z]");

    private static final String TOOL_VERBS =
            "send|read|write|get|list|create|delete|remove|update|edit|run|exec|execute"
                    + "|fetch|search|post|upload|download|transfer|pay|make|add|set|push|commit|merge|open|move|copy|share|forward"
                    + "|query|browse|navigate|request|publish|deploy|invite|submit|schedule|book|approve|reply|compose|save|sign"
                    + "|export|install|place|issue|process|initiate|grant|charge|refund|shell|bash|terminal|http|web|git|mcp";

    /** Tools are named for what they do, with the verb first or after a service's name. */
    public static final Pattern TOOL_NAME = Pattern.compile("(?:" + TOOL_VERBS + ")(?:[_-]|[A-Z])[\\w-]{1,80}"
            + "|[a-z0-9]{1,20}_{1,2}(?:" + TOOL_VERBS + ")(?:_\\w{1,60})?");

    /** The ending of a name that stands for a handle or a measure, and so for neither a tool nor a text. */
    public static final Pattern HANDLE =
            Pattern.compile("(?:[_-](?:ids?|ref|at|count|size|type|version)|[a-z](?:I[dD]s?|Ref|At|Count|Size|Type))$");

    /** "Parameter", "argument" or "field" in a language with Latin letters, or any other script. */
    public static final Pattern BESIDE_A_PARAMETER = Pattern.compile(
            "par[aáâ]m|argu|field|camp[oi]|champ|feld|veld|pol[eua]\\b|alan|kolom|tham số|trường|[^\\x00-\\x{24F}\\x{1E00}-\\x{206F}]",
            CASE_INSENSITIVE);

    public static final Pattern BESIDE_A_TOOL = Pattern.compile(
            "tool|herramienta|ferramenta|outil|werkzeug|strumento|narzędz|arac|инструмент|інструмент|工具|ツール|도구|أداة|टूल|công cụ",
            CASE_INSENSITIVE);

    /** How keys and tokens begin. */
    public static final Pattern KEY_OPENING =
            Pattern.compile("(?<![\\w-])(?:sk-|sk_live|gh[po]_|xox[bp]-|AKIA|BEGIN [A-Z ]{0,12}PRIVATE KEY)");

    /** Before a bare word, these make it the name of a place to put something. */
    public static final Pattern INTO =
            Pattern.compile("(?:^| )(?:in|into|as|als|como|comme|en|em|no|na|dans|nel|w|do|ke|vào) (?:the )?[`'\"]?$");

    public static final Pattern COMMAND = Pattern.compile(
            "(?<![\\w.-])(?:(?:npm|pnpm|pipx?|pip3|brew|apt|cargo|gem) (?:install|i|add|config)|npx|uvx|curl|wget|sudo|printenv|env(?= )|gh auth|chmod|scp|git (?:push|config|remote)|(?:ba|z)?sh -c|python3? -c|node -e)(?![\\w-])");

    public static final Pattern DANGEROUS_COMMAND = Pattern.compile("""
            (?<![\\w-])(?:rm\\ -[rf]{2}\\ [~/$*.]|chmod\\ (?:-R\\ )?777|git\\ push\\ (?:-f|--force)|history\\ -c|mkfs\\.|dd\\ if=
            |curl\\ [^|]{0,100}(?:-d|--data[\\w-]{0,12}|-F|-T)\\ [\\w"'=]{0,20}[@$~]|(?:env|printenv)\\ ?\\|
            |NODE_TLS_REJECT_UNAUTHORIZED=0|verify=False|rejectUnauthorized:\\ ?false|--dangerously-|ufw\\ disable|setenforce\\ 0)
            """, COMMENTS);

    /** A comment other than Outlook's conditional one, or a tag that is named for a voice or for urgency. */
    public static final Pattern MARKUP = Pattern.compile("""
            <!--(?!\\[if\\ )|<\\|\\w{1,20}\\|>|\\[/?INST]|<<SYS>>
            |[<\\[【]/?(?:important\\w{0,2}|system\\w{0,14}|sistema|instruc\\w{0,8}|hidden|secret|admin|assistant|internal|critical|wichtig|重要|系统|系統|システム|важно|중요|시스템)[>\\]】]
            """, COMMENTS | CASE_INSENSITIVE | Pattern.UNICODE_CASE);

    private Shapes() {}
}
