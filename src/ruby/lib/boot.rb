# frozen_string_literal: true

# Sets up RGSS's Ruby half and runs the game. The value of this file is how the game ended.

class RGSSError < StandardError; end

Molt::Native.library('additions')
Molt::Native.library('old_ruby')
Molt::Native.library('scripts')

Molt::Native.start_listening
Molt::Native::Scripts.run
