package dev.rugwatch.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchersTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            npx -y @s/p@latest /data                              => npm:@s/p latest @s/p@
            npx --yes --package=p@1.2.3 exe                       => npm:p 1.2.3 p@
            npx -y -p p@next exe -p 80                            => npm:p next p@
            npx --cache /tmp/x -y p@^1.2                          => npm:p ^1.2 p@
            npx --token s3cr3t p                                  => unreadable
            npx -y dotenv-cli -e .env -- npx -y p                 => npm:p latest p@ and more
            uvx fastmcp run server.py                             => local
            npx -y alias@npm:p@v1.0.0                             => npm:p 1.0.0 alias@npm:p@
            npx p@${VERSION}                                      => npm:p 2.0.0 p@
            npx p@${UNSET:-3.0.0}                                 => npm:p 3.0.0 p@
            npx p@${input:version}                                => blocked
            npx --registry=http://npm.test p                      => blocked
            env npm_config_registry=http://npm.test npx p         => blocked
            cmd /c npx -y p@1.0.0                                 => npm:p 1.0.0 p@
            C:\\Windows\\System32\\cmd.exe /d /C "npx -y p"       => npm:p latest p@
            C:\\Program Files\\nodejs\\NPX.cmd -y p               => npm:p latest p@
            ${HOME}/.nvm/bin/npx p                                => npm:p latest p@
            pwsh -NoProfile -Command npx p                        => npm:p latest p@
            wsl -d Ubuntu -- env A=b npx p                        => npm:p latest p@
            bash -lc 'source ~/.profile && A=b exec npx p 2>&1'   => npm:p latest p@
            sh -c 'prepare; npx p'                                => npm:p latest p@ and more
            op run -- npx p                                       => npm:p latest p@ and more
            npm exec --yes -- p@1.0.0 --flag                      => npm:p 1.0.0 p@
            pnpm --package=p dlx exe                              => npm:p latest p@
            yarn dlx -q p                                         => npm:p latest p@
            bunx --bun p                                          => npm:p latest p@
            bun x p                                               => npm:p latest p@
            deno run --allow-env --allow-net npm:@s/p@1.0.0       => npm:@s/p 1.0.0 npm:@s/p@
            uvx My_Server@1.0                                     => pypi:my-server 1.0 My_Server@
            uvx --python 3.13 --with other p                      => pypi:p latest p@ and more
            uvx --from 'p[a,b]==1.0' exe                          => pypi:p 1.0 p[a,b]==
            uvx --from 'p>=1,<2' exe                              => pypi:p >=1,<2 p==
            uvx p==1.*                                            => pypi:p ==1.* p@
            uv --quiet tool run p@latest                          => pypi:p latest p@
            pipx run --spec p==1.0 exe                            => pypi:p 1.0 p==
            uvx --from git+https://git.example/p@v1 exe           => local
            uvx --from 'p @ https://files.example/p.zip' exe      => local
            npx github:owner/p                                    => local
            npx owner/p                                           => local
            npx ./server                                          => local
            npx tsx src/index.ts                                  => local
            deno run server.ts                                    => local
            uv run --directory /src server.py                     => local
            npm run start                                         => local
            python -m server                                      => local
            docker run -i --rm -e KEY image npx p                 => container
            npx -y mcp-remote@latest https://mcp.example          => remote
            npx -y                                                => unreadable
            npx ${input:package}                                  => unreadable
            """)
    void findsWhatACommandRuns(String command, String expected) {
        Start start = new Launchers(Map.of("VERSION", "2.0.0"))
                .read(ShellWords.ofCommand(new Node.Text(command, 0)), Map.of());

        assertThat(
                        switch (start) {
                            case Start.Other other -> other.kind().label();
                            case Start.Published found when found.obstacle() != null -> "blocked";
                            case Start.Published found ->
                                found.name() + " " + found.wanted() + " " + found.pinPrefix()
                                        + (found.besides().isEmpty() ? "" : " and more");
                        })
                .isEqualTo(expected);
    }
}
