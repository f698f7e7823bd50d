package dev.rugwatch.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretNamesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "GH_PAT",
                "DB_PWD",
                "DBPWD",
                "--pwd",
                "BASIC_AUTH",
                "AUTHORIZATION",
                "Proxy-Authorization",
                "AUTH",
                "NEO4J_AUTH",
                "AUTH_HEADER",
                "MAIL_AUTH_CODE",
                "SMTP_PASSPHRASE",
                "APIKEY",
                "apiKey",
                "API_KEY2",
                "API_KEYS",
                "ACCESS_TOKENS",
                "DBPASS",
                "DBPASSWD",
                "PGPASSWORD",
                "PASSCODE",
                "SECRET_KEY_BASE",
                "APP_SECRETS",
                "GCPCREDENTIALS",
                "DB_CREDS"
            })
    void theseNameSecrets(String name) {
        assertThat(SecretNames.matches(name)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PWD", "OLDPWD", "AUTHOR", "GIT_AUTHOR_NAME", "AUTH_MODE", "AUTH_URL", "DISABLE_AUTH", "USE_BASIC_AUTH",
                "SSH_AUTH_SOCK", "XAUTHORITY", "MAX_TOKENS", "KEYBOARD", "KEYWORDS", "PROJECT_KEYS", "TOKENIZER",
                        "PROXY_BYPASS",
                "GIT_ASKPASS", "PASSIVE", "PATH", "API_KEY_HEADER", "TOKEN_FILE", "--no-password", "--no-auth",
                        "REDACT_SECRETS"
            })
    void theseDoNot(String name) {
        assertThat(SecretNames.matches(name)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            AUTH,           oauth2,             false
            AUTH,           me:hunter2,         true
            AUTH_HEADER,    X-Api-Key,          false
            AUTH_HEADER,    Basic bWU6cHc=,     true
            CLIENT_SECRETS, /keys/client.json,  false
            BASIC_AUTH,     hunter,             true
            REGION,         me:hunter2,         false
            """)
    void theValueSettlesADoubtfulName(String name, String value, boolean secret) {
        assertThat(SecretNames.matches(name, value)).isEqualTo(secret);
    }
}
