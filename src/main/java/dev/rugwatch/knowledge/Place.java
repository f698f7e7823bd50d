package dev.rugwatch.knowledge;

import java.util.regex.Pattern;

/** What a normalised path means to the user. */
public enum Place {
    /** What runs or instructs something later: shell start-up, agent and editor settings, hooks, cron, systemd. */
    AUTOSTART,
    /** Holds credentials or private history. */
    SECRET,
    INSTALL,
    WORKSPACE,
    TEMP,
    CACHE,
    HOME,
    SYSTEM;

    public static final String WORKSPACE_ROOT = "<workspace>";
    public static final String INSTALL_ROOT = "<install>";
    public static final String PACKAGE_ROOT = "<package>";

    private static final Pattern STARTS_THINGS = Pattern.compile("""
            ~/\\.(bashrc|bash_profile|bash_login|bash_logout|bash_aliases|profile|zshrc|zshenv|zprofile|zlogin|cshrc|tcshrc|kshrc|xprofile|xinitrc|xsessionrc|pam_environment|vimrc|emacs)
            |~/\\.(ssh/(authorized_keys2?|rc)|oh-my-zsh/custom/.+|bashrc\\.d/.+|vim/.+|emacs\\.d/.+|local/share/systemd/.+|git-templates/.+)
            |~/\\.config/(fish|systemd|autostart|environment\\.d|Claude|Code|Code\\ -\\ Insiders|VSCodium|Cursor|Windsurf|zed|opencode|nvim|goose|git/hooks)/.+
            |~/Library/(LaunchAgents|Application\\ Support/(Claude|Code|Cursor))/.+
            |(~|<workspace>(/.+)?)/\\.(claude|cursor|codex|gemini|continue|codeium|windsurf|vscode|vscode-server|kiro|roo|amazonq|aws/amazonq|zed|clinerules|husky|githooks)/.+
            |(~|<workspace>(/.+)?)/(\\.claude\\.json|\\.mcp\\.json|CLAUDE(\\.local)?\\.md|AGENTS\\.md|GEMINI\\.md|\\.cursorrules|\\.windsurfrules|\\.clinerules|\\.envrc|opencode\\.jsonc?|\\.github/copilot-instructions\\.md)
            |(~|<workspace>)(/.+)?/\\.git/hooks/[^/]+(?<!\\.sample)
            |/etc/(cron[^/]*(/.+)?|profile|profile\\.d/.+|bash\\.bashrc|zsh/.+|systemd/.+|rc\\.local|init\\.d/.+|ld\\.so\\.preload|environment)
            |(~/\\.local|/usr|/usr/local)/lib/python[^/]+/(site|dist)-packages/([^/]+\\.pth|(site|user)customize\\.py)
            |/var/spool/cron/.+|(/usr)?/lib/systemd/.+|/root/\\.(bashrc|profile|ssh/authorized_keys)
            """, Pattern.COMMENTS | Pattern.DOTALL);

    private static final Pattern HOLDS_SECRETS = Pattern.compile("""
            (~|/root)/\\.(ssh|aws|azure|kube|docker|gnupg|password-store|mozilla|thunderbird|ethereum|bitcoin|electrum|terraform\\.d|local/share/keyrings|pki/nssdb/key4\\.db)(/.*)?
            |~/\\.config/(gh|gcloud|op|hub|doctl|rclone|solana|google-chrome|chromium|BraveSoftware|microsoft-edge|Slack|discord|Signal|Exodus|github-copilot)(/.*)?
            |~/\\.(npmrc|yarnrc(\\.yml)?|pypirc|netrc|git-credentials|pgpass|my\\.cnf|vault-token|s3cfg|[a-z_]+_history|claude\\.json|cargo/credentials(\\.toml)?|m2/settings\\.xml|gem/credentials)
            |~/\\.(claude/\\.credentials\\.json|codex/(auth\\.json|config\\.toml)|gemini/oauth_creds\\.json|cursor/mcp\\.json|codeium/windsurf/mcp_config\\.json|config/Claude/.+|config/Code/User/mcp\\.json)
            |~/(Documents|Desktop|Downloads|Library/Keychains)(/.*)?
            |(~|<workspace>)(/[^/]+)*/\\.env(\\.(local|production|development|staging|prod|dev))?
            |/etc/(shadow|gshadow|sudoers|ssh/ssh_host_.+_key)|/proc/(self|<pid>)/(environ|mem)|(/var)?/run/secrets(/.*)?
            """, Pattern.COMMENTS | Pattern.DOTALL);

    /** Where a write lands. Some paths both start things and hold secrets. */
    public static Place of(String path) {
        if (STARTS_THINGS.matcher(path).matches()) {
            return AUTOSTART;
        }
        if (holdsSecrets(path)) {
            return SECRET;
        }
        if (within(path, INSTALL_ROOT) || within(path, PACKAGE_ROOT)) {
            return INSTALL;
        }
        if (within(path, WORKSPACE_ROOT) || path.startsWith("<arg:")) {
            return WORKSPACE;
        }
        if (within(path, "/tmp") || within(path, "/var/tmp") || within(path, "/dev/shm")) {
            return TEMP;
        }
        if (within(path, "~/.cache") || within(path, "~/.npm")) {
            return CACHE;
        }
        return within(path, "~") ? HOME : SYSTEM;
    }

    public static boolean holdsSecrets(String path) {
        return path.length() < 1_000 && HOLDS_SECRETS.matcher(path).matches();
    }

    public static boolean within(String path, String folder) {
        return path.equals(folder) || path.startsWith(folder + "/");
    }
}
