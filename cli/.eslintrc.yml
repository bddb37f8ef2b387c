root: true
extends: eslint:recommended
env: {browser: true, es2017: true}
rules:
  # The page's scripts share one scope, which only the type checker sees whole.
  no-undef: off
  no-unused-vars: [error, {vars: local}]
  eqeqeq: error
  prefer-const: error
  max-len: [error, {code: 120}]
  no-restricted-properties: [error, {property: innerHTML}, {property: insertAdjacentHTML}]
