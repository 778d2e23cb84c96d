import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { freePort, serverFolder, untilAnswers } from './cluster.js';

/** Debian puts it in /usr/sbin, which only root has on the PATH. */
export function findPgBouncer(): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return folders.map((folder) => join(folder, 'pgbouncer')).find((path) => existsSync(path));
}

/** A pooler in transaction mode, for every database of the server at `target` and for its role. */
export async function startPgBouncer(binary: string, target: string): Promise<{ url: string; stop(): Promise<void> }> {
  const options = serverFolder();
  const url = new URL(target);
  const port = await freePort();
  writeFileSync(join(options.cwd, 'users'), `"${url.username}" "${decodeURIComponent(url.password)}"\n`);
  writeFileSync(
    join(options.cwd, 'pgbouncer.ini'),
    `[databases]
* = host=${url.hostname} port=${url.port || 5432}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = trust
auth_file = users
pool_mode = transaction
max_client_conn = 1000
; Each transaction gets another connection than the last, so that nothing can rely on a session's state.
server_round_robin = 1
server_login_retry = 1
`,
  );
  const pooler = spawn(binary, ['pgbouncer.ini'], { ...options, stdio: 'ignore' });
  const exited = once(pooler, 'exit');
  url.host = `127.0.0.1:${port}`;
  await untilAnswers(url.href, pooler);
  return {
    url: url.href,
    stop: async () => {
      pooler.kill('SIGKILL');
      await exited;
      rmSync(options.cwd, { recursive: true, force: true });
    },
  };
}
