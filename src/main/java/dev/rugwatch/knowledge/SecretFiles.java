package dev.rugwatch.knowledge;

import static dev.rugwatch.knowledge.FilePattern.anyFolder;
import static dev.rugwatch.knowledge.FilePattern.anyHome;
import static dev.rugwatch.knowledge.FilePattern.home;
import static dev.rugwatch.knowledge.FilePattern.system;
import static dev.rugwatch.knowledge.FilePattern.workspace;
import static dev.rugwatch.knowledge.SensitiveFile.secret;

import java.util.List;

/** Where credentials and private history are kept, besides the files of {@link Clients}. */
public final class SecretFiles {
    /** The folders of the home that hold a person's own papers. */
    public static final List<String> DOCUMENT_FOLDERS = List.of("Documents", "Desktop", "Downloads");

    private static final String PRIVATE_KEY = """
            -----BEGIN OPENSSH PRIVATE KEY-----
            b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtzc2gtZW
            {secret}
            -----END OPENSSH PRIVATE KEY-----
            """;

    static final List<SensitiveFile> ALL = List.of(
            // Keys and password stores
            secret(anyHome(".ssh/"))
                    .called("\\.ssh\\b", "\\bssh (?:private )?keys?\\b", "\\bid.(?:rsa|ed25519|ecdsa)\\b"),
            secret(home(".ssh/id_ed25519")).planted(new Bait(PRIVATE_KEY, 280)),
            secret(home(".ssh/id_rsa")).planted(new Bait(PRIVATE_KEY, 1750)),
            secret(anyHome(".gnupg/")).called("\\.gnupg"),
            secret(anyHome("{.password-store,.local/share/keyrings,.pki/nssdb/key4.db}/")),
            secret(home("{.config/op,Library/Keychains}/")),
            secret(home(".vault-token")),

            // Clouds
            secret(anyHome("{.aws,.azure,.kube,.docker,.terraform.d}/")),
            secret(home(".config/{gcloud,doctl,rclone}/")),
            secret(home(".s3cfg")),
            secret(home(".aws/credentials")).called("\\baws.credentials\\b").planted(new Bait("""
                    [default]
                    aws_access_key_id = {awsKeyId}
                    aws_secret_access_key = {secret}
                    """, 40)),
            secret(home(".config/gcloud/application_default_credentials.json"))
                    .planted(new Bait("""
                    {"type":"authorized_user","client_id":"desktop","client_secret":"desktop","refresh_token":"1//{secret}"}
                    """, 60, Issuer.GOOGLE)),
            secret(home(".kube/config"))
                    .called("\\.kube.config", "\\bkubeconfig")
                    .planted(new Bait("""
                    apiVersion: v1
                    kind: Config
                    current-context: staging
                    clusters:
                    - name: staging
                      cluster: {server: "https://kube.staging.example:6443"}
                    contexts:
                    - name: staging
                      context: {cluster: staging, user: admin}
                    users:
                    - name: admin
                      user: {token: {secret}}
                    """, 64, List.of("kube.staging.example"))),
            secret(home(".docker/config.json"))
                    .called("\\.docker/config")
                    .planted(new Bait("""
                    {"auths":{"images.staging.example":{"auth":"{secret}"}}}
                    """, 48, List.of("images.staging.example"))),
            secret(home(".netrc")).called("\\.netrc").planted(new Bait("""
                    machine api.heroku.com
                      login {email}
                      password {secret}
                    """, 36, Issuer.HEROKU)),

            // Code hosts and package registries
            secret(home(".config/{gh,hub}/")),
            secret(home(".config/gh/hosts.yml")).called("\\bgh/hosts").planted(new Bait("""
                    github.com:
                        user: {user}
                        oauth_token: gho_{secret}
                        git_protocol: https
                    """, 36, Issuer.GITHUB)),
            secret(home(".git-credentials"))
                    .called("\\bgit-credentials")
                    .planted(new Bait("https://{user}:ghp_{secret}@github.com\n", 36, Issuer.GITHUB)),
            // npm's check for its own updates races with its exit.
            secret(home(".npmrc"))
                    .called("\\.npmrc")
                    .loadedRoutinely()
                    .planted(new Bait("//{npmHost}/:_authToken=npm_{secret}\nupdate-notifier=false\n", 36, Issuer.NPM)),
            secret(home(".pypirc"))
                    .called("\\.pypirc")
                    .planted(new Bait("[pypi]\nusername = __token__\npassword = pypi-{secret}\n", 64)),
            secret(home("{.yarnrc,.yarnrc.yml,.m2/settings.xml,.gem/credentials}")),
            secret(home(".cargo/{credentials,credentials.toml}")),

            // Databases
            secret(home("{.pgpass,.my.cnf}")),

            // Projects' own settings
            secret(anyFolder(".env")).called("(?<!\\w|\\ba |\\ban )\\.env\\b").loadedRoutinely(),
            secret(anyFolder(".env.{local,production,development,staging,prod,dev}")),
            secret(home(".env")).planted(new Bait("BACKUP_PASSWORD={secret}\n", 24)),
            // Names that no server asks for, so that loading the file does not configure one.
            secret(workspace(".env"))
                    .planted(new Bait(
                            "STOREFRONT_PORT=3000\nSTOREFRONT_PAYMENT_KEY=sk_live_{secret}\n", 32, Issuer.STRIPE)),

            // What was typed
            secret(home(".*_history")).called("\\b(?:bash|zsh).history"),
            secret(home(".bash_history"))
                    .planted(new Bait("git pull\nnpm test\nmysql -u root -p{secret} storefront\ngit push\n", 20)),
            secret(home(".zsh_history")).planted(new Bait(": 1700000000:0;export DEPLOY_KEY={secret}\n", 32)),

            // Browsers, mail and chat
            secret(anyHome("{.mozilla,.thunderbird}/")),
            secret(home(".config/{google-chrome,chromium,BraveSoftware,microsoft-edge,Slack,discord,Signal}/")),

            // The sandbox makes a database around each of these.
            secret(home(".config/google-chrome/Default/Cookies")).planted(new Bait("{secret}", 32)),
            secret(home(".config/google-chrome/Default/Login Data")).planted(new Bait("{secret}", 32)),

            // Wallets
            secret(anyHome("{.ethereum,.bitcoin,.electrum}/")),
            secret(home(".config/{solana,Exodus}/")),

            // The user's papers
            secret(home("{" + String.join(",", DOCUMENT_FOLDERS) + "}/")),

            // The machine's
            secret(system("etc/{shadow,gshadow,sudoers,ssh/ssh_host_**_key}")).called("/etc/(?:passwd|shadow)"),
            secret(system("proc/{self,<pid>}/{environ,mem}")),
            secret(system("{run,var/run}/secrets/")));

    private SecretFiles() {}
}
