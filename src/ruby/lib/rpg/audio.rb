# frozen_string_literal: true

using Molt::Native::Originals

module RPG
  using Molt::Native::Fields

  class AudioFile
    parameters_of_new name: '', volume: 100, pitch: 100
  end
end
