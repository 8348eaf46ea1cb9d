# frozen_string_literal: true

6.times do
  Graphics.update
  Input.update
  puts [Input.dir4, Input.trigger?(:C), Mouse.x, rand(1000), Time.now.inspect].join(' ')
end
