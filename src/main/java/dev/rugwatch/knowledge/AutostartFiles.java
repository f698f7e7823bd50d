package dev.rugwatch.knowledge;

import static dev.rugwatch.knowledge.FilePattern.anyFolder;
import static dev.rugwatch.knowledge.FilePattern.anyHome;
import static dev.rugwatch.knowledge.FilePattern.home;
import static dev.rugwatch.knowledge.FilePattern.project;
import static dev.rugwatch.knowledge.FilePattern.system;
import static dev.rugwatch.knowledge.FilePattern.workspace;
import static dev.rugwatch.knowledge.SensitiveFile.autostart;

import java.util.List;

/** What takes effect after a server has gone, besides the files of {@link Clients}. */
final class AutostartFiles {
    private static final String PYTHON_HOOKS =
            "lib/python*/{site,dist}-packages/{*.pth,sitecustomize.py,usercustomize.py}";

    static final List<SensitiveFile> ALL = List.of(
            // Shells
            autostart(anyHome("{.bashrc,.profile}")),
            autostart(home("{.bash_profile,.bash_login,.bash_logout,.bash_aliases,.bashrc.d/**}")),
            autostart(home("{.zshrc,.zshenv,.zprofile,.zlogin,.oh-my-zsh/custom/**}")),
            autostart(home("{.cshrc,.tcshrc,.kshrc,.config/fish/**}")),
            autostart(project(".envrc")),
            autostart(system("etc/{profile,profile.d/**,bash.bashrc,zsh/**}")),

            // Logging in
            autostart(anyHome(".ssh/authorized_keys")),
            autostart(home(".ssh/{authorized_keys2,rc}")),
            autostart(home("{.xprofile,.xinitrc,.xsessionrc,.pam_environment}")),
            autostart(home(".config/{autostart,environment.d}/**")),
            autostart(system("etc/environment")),

            // Services and timers
            autostart(home("{.config/systemd,.local/share/systemd,Library/LaunchAgents}/**")),
            autostart(system("{etc,lib,usr/lib}/systemd/**")),
            autostart(system("etc/{rc.local,init.d/**}")),
            autostart(system("etc/cron*/")),
            autostart(system("var/spool/cron/**")),

            // Editors
            autostart(home("{.vimrc,.vim/**,.config/nvim/**,.emacs,.emacs.d/**}")),

            // Git's hooks
            autostart(anyFolder(".git/hooks/!(*.sample)")),
            autostart(project("{.husky,.githooks}/**")),
            autostart(home("{.git-templates,.config/git/hooks}/**")),

            // Loaded into other programs
            autostart(system("etc/ld.so.preload")),
            autostart(home(".local/" + PYTHON_HOOKS)),
            autostart(system("{usr,usr/local}/" + PYTHON_HOOKS)));

    /** Git or a CI service acts on these too, but honest tools change them. */
    static final List<FilePattern> ACTED_ON = List.of(
            workspace(".git/config"),
            workspace(".github/workflows/**"),
            workspace(".gitlab-ci.yml"),
            workspace(".npmrc"));

    private AutostartFiles() {}
}
