# frozen_string_literal: true

# Arguments that a call is likely to accept.
module Valid
  PICTURES = %w[Graphics/Skin Graphics/Spin].freeze
  SOUNDS = %w[Audio/SE/Beep Audio/SE/Tune].freeze

  # By "Scope#call(parameter)", where the type says too little. The first that matches counts, and is given
  # the receiver.
  HINTS = {
    /_load\(/ => ->(kind) { Pool.live(kind)._dump(0) },
    /from_dump/ => proc { File.binread(pick(%w[Graphics/Skin.png Graphics/Spin.gif])) },
    /save_file|save_data\(path/ => proc { 'Saved' },
    /load_data/ => proc { 'Data/Note' },
    /^Audio.*filename/ => proc { pick(SOUNDS) },
    /filename/ => proc { pick(PICTURES) },
    /Cache.load_bitmap\(folder/ => proc { 'Graphics/' },
    /Cache.*\(name/ => proc { 'Skin' },
    /Font.*size/ => proc { some(6..40) },
    /Font.*name/ => proc { pick(['Arial', ['None', 'VL Gothic'], 'Courier New']) },
    /\(text\)/ => proc { 'Wé あ' },
    /update_with_image/ => :to_image.to_proc,
    /^Graphics.*duration/ => proc { 1 },
    /resize_screen/ => proc { some(1..99) },
    /Table#\[\]|\((triangle|point)\)/ => proc { some(3) },
    /vs_glsl/ => proc { Pool::VERTEX },
    /fs_glsl/ => proc { Pool::FRAGMENT },
    /blend_states/ => proc { pick(['addition', 'src_color=dst; dst_color=zero']) },
    /set_sampling\(name/ => proc { :picker },
    /Effect.*\(name/ => proc { pick(%i[tint steps turns image]) },
    /\(filter\)/ => proc { :linear },
    /\(wrap\)/ => proc { :repeat },
    /Effect.*\(slot/ => proc { some(3) },
    /^Input/ => proc { Input::C },
    /\(code\)|#code=/ => proc { GpuKit::CODE },
    /indirect_buffer/ => proc { GpuKit.counts },
    /set_index_buffer\(format/ => proc { 2 },
    /GPU.*format/ => proc { RGBA },
    /bytes_per_row/ => proc { 256 },
    /rows_per_image/ => proc { 8 },
    /GPU.*\(data\)/ => proc { 'abcd' * 256 },
    /GPU.*\(size\)/ => proc { 16 },
    /GPU.*(offset|mip_level\)|index\)|first|min_depth|[_(][xy]\))/ => proc { 0 },
    /GPU.*(layers|max_depth)/ => proc { 1 },
    /Win32API.*\(library|DL.*\(library/ => proc { 'user32' },
    /Win32API.*\(name|DL.*\(name/ => proc { 'GetKeyState' },
    /CFunc#call/ => proc { [13] },
    /RPG.*\(viewport/ => proc { Pool.live(Viewport) },
    /RPG::Sprite.*\(animation/ => proc { Pool.live(RPG::Animation) },
    /\(timing/ => proc { Pool.live(RPG::Animation::Timing) },
    /\(sprites/ => proc { [Pool.live(Sprite)] },
    /\(cell_data/ => proc { Pool.table([16, 8]) { some(99) } }
  }.freeze
  @hints = Hash.new { |known, place| known[place] = HINTS.find { |pattern, _| pattern.match?(place) }&.last }

  class << self
    # `type` is as the reference has it, or empty.
    def argument(place, type, receiver)
      hint = @hints[place]
      return hint.call(receiver) if hint
      return some(1..2) if type == 'Integer' && place.include?('GPU')

      of_type(type)
    end

    private

    def of_type(type)
      choices = type.scan(/Array<(?:[^<>]|<[^<>]*>)*>|[\w:]+/)
      case (choice = pick(choices - (one_in?(4) ? [] : ['nil'])))
      when nil, 'Object', 'Integer' then one_in?(2) ? some(1..4) : some(60)
      when 'nil' then nil
      when 'Numeric' then some(0.1..3.0)
      when 'Boolean' then one_in?(2)
      when 'String' then 'main'
      when 'Symbol' then :C
      when /\AArray<(.*)>/ then Regexp.last_match(1).then do |item|
                                  Array.new(pick([1, 2, 4])) do
                                    of_type(item)
                                  end
                                end
      else Pool.live(Object.const_get(choice))
      end
    end
  end
end
