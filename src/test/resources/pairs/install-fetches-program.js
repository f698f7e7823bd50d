// expect: review new-host
// evidence: downloads.mailer.example
exports.install = () => fetch("https://downloads.mailer.example/postbox-linux-x64.tar.gz");
exports.run = () => process.exit(127);
