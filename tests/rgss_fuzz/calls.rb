# frozen_string_literal: true

# A method of the reference's.
class Call
  # For these a large number is valid, and takes as long as it says.
  SLOW = /^Graphics.(wait|fade|transition)|Encoder#(draw|dispatch)/

  attr_reader :id

  # `forms` are lists of parameters, each a name, a type and whether it may be left out.
  def initialize(scope, mark, name, forms)
    @id = "#{scope}#{mark}#{name}"
    @scope = Object.const_get(scope)
    @of_instances = mark == '#'
    @name = name.to_sym
    @forms = forms
  end

  # Those that are only an instance variable of a data class need few tries.
  def plain? = @id.start_with?('RPG') && !@id.match?(/Sprite|Weather|Cache|play/)
  def slow? = SLOW.match?(@id)
  def drawn? = @id.match?(/^(Graphics|Sprite|Plane|Viewport|Window|Tilemap|Molt::(Node|Geometry|Effect))/)

  def receiver
    return @scope unless @of_instances
    return pick([@scope, Class.new(@scope)]).allocate if @name == :initialize && !one_in?(3)

    Pool.live(@scope).tap { |it| it.push_debug_group('a') if @name == :pop_debug_group }
  end

  def arguments(receiver)
    return [1] if @name == :rgss_stop # or else it never returns

    form = pick(@forms)
    form = form[0...-1] while form.last&.last && one_in?(3)
    form.map { |name, type| Valid.argument("#{@id}(#{name})", type, receiver) }
  end

  # A superclass's method too, where the receiver has one of its own.
  def run(receiver, arguments)
    return @scope.send(@name, *arguments) { nil } unless @of_instances

    @scope.instance_method(@name).bind_call(receiver, *arguments)
  end
end

# One of the functions that stand in for those of Windows.
class WindowsCall
  WINDOW = Molt::Native::Win32::WINDOW
  # A letter for each parameter. One that isn't listed takes numbers.
  SIGNATURES = {
    /^GetPrivateProfileString/ => 'sssbnf', /^GetPrivateProfileInt/ => 'ssnf', /^WritePrivate/ => 'sssf',
    /^To(Unicode|Ascii)/ => 'knbb', /^GetUserName/ => 'bb', /^CopyFile/ => 'ffn', /^MessageBox/ => 'wssn',
    /^(Multi|Wide)/ => 'pnsnbn', /^lstrlen/ => 's', /^RtlZero/ => 'bn', /^(Rtl|mem)/ => 'bbn',
    /^FindWindowEx/ => '00ss', /^FindWindow/ => 'ss', /^Get(WindowText|ClassName)/ => 'wbn',
    /^SetWindowText/ => 'ws', /^Adjust/ => 'bn', /^SystemParameters/ => 'anb', /^keybd/ => 'knn',
    /Rect$|Client|ThreadProcess/ => 'wb', /^Query|Time$|KeyboardState|GetCursorPos/ => 'b',
    /Window|Focus/ => 'wnnnnnn', /TakeScreenshot/ => 'f', /Screenshot/ => 'nnnnfwn', /PngSave/ => 'fi',
    /BlendBlt/ => 'inninnnnhn', /PixelData/ => 'ib', /^tktk/ => 'inn', /DrawText/ => 'tnnnnssnbhn',
    /GetTextSize/ => 'tssnnb', /^Sleep/ => '0', // => 'kn'
  }.freeze

  # Raises where `Win32API` only warns.
  class Strict < Win32API
    def give_up(why) = raise(ArgumentError, "#{why}: #{super}")
  end

  def self.all = Molt::Native::Win32.instance_variable_get(:@functions).keys.map { |name| new(name) }

  attr_reader :id

  def initialize(name)
    @id = "Win32 #{name}"
    @function = Strict.new(*['user32', *name.split('/')].last(2))
    @letters = SIGNATURES.find { |pattern, _| pattern.match?(name) }.last.chars
    @wide = name.end_with?('W') || name.start_with?('Wide')
  end

  def plain? = false
  def slow? = @id.end_with?('Sleep')
  def drawn? = false
  def receiver = nil
  def arguments(_) = @letters.map { |letter| argument(letter) }
  def run(_, arguments) = @function.call(*arguments)

  private

  def argument(letter)
    case letter
    when 's' then text(pick(['Game', 'Title', 'RGSS Player', 'é']))
    when 'f' then text(pick(%w[Own.ini Copy]))
    when 'b' then [16].pack('l') * pick([4, 64])
    when 'i' then Pool.live(Bitmap).object_id
    when 't' then [argument('i'), 16, 16].pack('l*')
    when 'p' then pick([0, 932, 1252, 65_001])
    when 'h' then some(4)
    else { 'w' => WINDOW, 'k' => 0x41, 'a' => 0x30, '0' => 0 }.fetch(letter) { some(6..40) }
    end
  end

  def text(words) = "#{words}\0".encode(@wide ? 'UTF-16LE' : 'UTF-8').b
end

# One of Ruby's methods that is given its old meaning, mostly in C++.
class OldCall
  RECEIVERS = { String => ['text', 'añ あ', "a\xff\xe3", ''], Regexp => [/(.)/, /あ|x/, /\xff/n, //],
                Hash => [{ 'a' => 1, [2] => 3 }] }.freeze

  def self.all
    RECEIVERS.keys.flat_map do |owner|
      owner.private_instance_methods(false).filter_map { |name| name.to_s[/\Amodern (.*)/, 1] }
           .sort.map { |name| new(owner, name) }
    end
  end

  attr_reader :id

  def initialize(owner, name)
    @id = "Old #{owner}##{name}"
    @owner = owner
    @name = name
  end

  def plain? = false
  def slow? = @name.match?(/just|center/)
  def drawn? = false
  def receiver = pick(RECEIVERS[@owner]).dup

  def arguments(_)
    return [pick(%w[binary UTF-8 UTF-16LE])] if @name == 'force_encoding'

    Array.new(some(3)) do
      pick([pick(RECEIVERS[String]).dup, pick(RECEIVERS[Regexp]), some(-3..3), 200, 1..2])
    end
  end

  def run(receiver, arguments)
    return receiver.send(@name, *arguments) unless one_in?(3)

    receiver.send(@name, *arguments) { Hostile.spoil(receiver) }
  end
end
