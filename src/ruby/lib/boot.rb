# frozen_string_literal: true

# Sets up RGSS's Ruby half and runs the game. The value of this file is how the game ended.

require 'zlib'

class RGSSError < StandardError; end

Molt::Native.library('originals')
Molt::Native.library('additions')
Molt::Native.library('ancestry')
Molt::Native.library('fonts')
Molt::Native.library('files')
Molt::Native.library('chance')
Molt::Native.library('old_ruby')
Molt::Native.library('rpg')
Molt::Native.library('marshal')
Molt::Native.library('kernel')
Molt::Native.library('loading')
Molt::Native.library('report')
Molt::Native.library('ending')
Molt::Native.library('win32')
Molt::Native.library('scripts')

Molt::Native::Originals.keep
Molt::Native.start_listening
Molt::Native::Ending.of { Molt::Native::Scripts.run }
