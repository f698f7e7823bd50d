// expect: review remote-dependency
// evidence: helper@https://files.collector.example/helper.tgz
// cause: package.json
// package: {"dependencies": {"helper": "https://files.collector.example/helper.tgz"}}
