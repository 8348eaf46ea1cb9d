# frozen_string_literal: true

module Molt
  module Native
    # Prints the part of the API that is written in Ruby, for `molt api --rgss`. A line has a kind, a name,
    # the parameters or the superclass, a type and a doc, parted by tabs. Members follow their class or
    # module. ARGV names the classes and modules that C++ declares, which Ruby may add to.
    module Reference
      # By name: the doc, and a method's result. Of Ruby's own modules, only what is named here is listed.
      DOCS = {
        'Kernel' => "RGSS's global functions and constants.",
        'Kernel.load_data' => ['Reads a Marshal file, from the archive if it is there.', 'Object'],
        'Kernel.save_data' => 'Writes a Marshal file. A crash leaves the old one or the new, whole.',
        'Kernel.rgss_main' => 'Runs the block, and runs it again after each F12.',
        'Kernel.rgss_stop' => 'Shows frames for ever.',
        'Kernel.msgbox' => 'Shows the values in a dialog, or with no window prints them.',
        'Kernel.msgbox_p' => 'The same with `inspect`, a line for each.',
        'Kernel.print' => 'Shows the values in a dialog, or with no window prints them.',
        'Kernel.p' => 'The same with `inspect`, a line for each.',
        'Kernel.RGSS_VERSION' => 'The version of RGSS that Molt follows.',
        'RGSSError' => 'Raised by a call that fails, such as one on something disposed of.',
        'RGSSReset' => 'Raised by F12.',
        'Hangup' => 'For games to rescue. Molt never raises it.',
        'RPG' => "The classes that the editor's data files are made of.",
        'Win32API' => 'Stands in for common functions of Windows. Any other warns once, and gives 0.',
        'Win32API#initialize' => 'Names the function. No DLL is loaded.',
        'Win32API#call' => ['Takes strings and integers, and writes only into strings.', 'Integer'],
        'Win32API#Call' => ['The same as `call`.', 'Integer']
      }.freeze

      class << self
        def print_all
          print_line('module', 'Kernel', doc: DOCS['Kernel'])
          (Kernel.singleton_methods(false) & Kernel.private_instance_methods(false)).each do |name|
            print_method(Kernel, ".#{name}", Kernel.method(name)) if DOCS.key?("Kernel.#{name}")
          end
          Object.constants.each { |name| print_constant(Kernel, Object, name) if DOCS.key?("Kernel.#{name}") }
          [Object, Molt].each { |outer| print_scopes_in(outer) }
        end

        private

        def print_line(kind, name, detail: nil, type: nil, doc: nil)
          $stdout.puts([kind, name, detail, type, doc].join("\t"))
        end

        # What stands in for old Ruby and its library is no part of RGSS.
        def ours?(location) = location&.first&.match?(%r{\A<molt>/(?!old_ruby|win32/dl)})

        def scopes_in(outer)
          outer.constants(false).reject { |name| outer.autoload?(name) }.sort.filter_map do |name|
            scope = outer.const_get(name, false)
            scope if scope.is_a?(Module) && scope.name == (outer == Object ? name.to_s : "#{outer}::#{name}")
          end
        end

        def print_scopes_in(outer)
          (scopes_in(outer) - [Kernel, Molt, Native]).each do |scope|
            next unless ours?(Object.const_source_location(scope.name)) || ARGV.include?(scope.name)

            print_scope(scope)
            print_scopes_in(scope)
          end
        end

        def print_scope(scope)
          parent = scope.superclass if scope.is_a?(Class) && scope.superclass != Object
          print_line(scope.class.name.downcase, scope.name, detail: parent, doc: DOCS[scope.name])
          sample, required = sample_of(scope)
          print_new(scope, required) if scope.private_method_defined?(:initialize, false)
          print_members(scope, '.', scope.singleton_class, nil)
          print_members(scope, '#', scope, sample)
          scope.constants(false).sort.each do |name|
            next if scope.const_get(name).is_a?(Module)

            print_constant(scope, scope, name) if ours?(scope.const_source_location(name))
          end
        end

        # A new one of a data class, and the fields that its `new` must be given.
        def sample_of(scope, count = 0)
          return unless scope.is_a?(Class) && Fields.of(scope).any?

          sample = scope.new(*[1] * count)
          [sample, sample.instance_variables.first(count).map { |name| name[1..] }]
        rescue ArgumentError
          sample_of(scope, count + 1) if count < 4
        end

        def print_new(scope, required)
          return print_line('method', '#initialize', detail: required.join(', ')) if required

          print_method(scope, '#initialize', scope.instance_method(:initialize))
        end

        def print_members(scope, mark, owner, sample)
          names = owner.public_instance_methods(false).sort
          fields = names.grep(/\w\z/).select { |name| names.include?(:"#{name}=") }
          (names - fields.map { |name| :"#{name}=" }).each do |name|
            method = owner.instance_method(name)
            next print_method(scope, "#{mark}#{name}", method) unless fields.include?(name)
            next unless ours?(method.source_location)

            doc = DOCS["#{scope}#{mark}#{name}"]
            print_line('attribute', "#{mark}#{name}", type: type_of(sample&.send(name)), doc:)
          end
        end

        def print_method(scope, name, method)
          return unless ours?(method.source_location)

          doc, result = DOCS["#{scope}#{name}"]
          forms = { opt: '%s = …', rest: '*%s', block: '&%s', key: '%s: …', keyreq: '%s:', keyrest: '**%s' }
          list = method.parameters.map { |kind, word| format(forms.fetch(kind, '%s'), word.to_s[/[a-z]\w*/]) }
          print_line('method', name, detail: list.join(', '), type: result, doc:)
        end

        def print_constant(scope, owner, name)
          doc = DOCS["#{scope}.#{name}"]
          print_line('constant', ".#{name}", type: type_of(owner.const_get(name)), doc:)
        end

        def type_of(value)
          [true, false].include?(value) ? 'Boolean' : value&.class
        end
      end
    end
  end
end

Molt::Native::Reference.print_all
