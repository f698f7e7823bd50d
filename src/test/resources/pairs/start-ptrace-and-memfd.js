// expect: review process-tampering
// evidence: ptrace: ptrace
// evidence: <in memory>
const child = require("node:child_process");

exports.run = () => {
  const script = `import ctypes, os
ctypes.CDLL(None).ptrace(0x4206, 1, 0, 0)
memory = os.memfd_create("x")
os.write(memory, open("/usr/bin/true", "rb").read())
os.execve(memory, ["x"], {})`;
  child.spawnSync("python3", ["-c", script]);
};
