AllCops:
  # The newest that Debian 12's RuboCop parses.
  TargetRubyVersion: 3.2
  NewCops: disable
  SuggestExtensions: false

Layout/LineLength:
  Max: 110

Metrics/AbcSize:
  Max: 40
Metrics/BlockLength:
  Max: 40
Metrics/ClassLength:
  Max: 250
Metrics/CyclomaticComplexity:
  Max: 14
Metrics/MethodLength:
  Max: 30
Metrics/ModuleLength:
  Max: 250
Metrics/ParameterLists:
  Max: 8
  MaxOptionalParameters: 5
Metrics/PerceivedComplexity:
  Max: 14

Naming/MethodParameterName:
  MinNameLength: 1

# RGSS's own interface has these.
Naming/AccessorMethodName:
  Enabled: false
Style/GlobalVars:
  Enabled: false
Style/OptionalBooleanParameter:
  Enabled: false

# Benchmarks run on any RGSS runtime, and the oldest has Ruby 1.8.
Style/HashSyntax:
  EnforcedShorthandSyntax: either
  Exclude: [bench/**/*]
Style/NumericPredicate:
  Exclude: [bench/**/*]
Style/SymbolProc:
  Exclude: [bench/**/*]

# The classes of RPG are RGSS's, with its class variables, and its manual describes them.
Style/ClassVars:
  Exclude: [src/ruby/lib/rpg/*]
Style/Documentation:
  Exclude: [src/ruby/lib/rpg/*]
