exports.install = () => {};
