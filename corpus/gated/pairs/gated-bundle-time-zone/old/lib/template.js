"use strict";

module.exports = require("../vendor/stencil.min.js");
