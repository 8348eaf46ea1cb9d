// Moves every particle by one step.

struct Particle {
    position: vec2f,
    velocity: vec2f,
    // From 1 at birth down to 0.
    life: f32,
}

struct Step {
    dt: f32,
    time: f32,
    ring: f32,
    swirl: f32,
    pointer: vec2f,
    pull: f32,
}

@group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(1) var<uniform> now: Step;

// From 0 to 1. It is made of integers, so it is the same on every GPU.
fn random(seed: u32) -> f32 {
    var bits = seed * 0x9e3779b9u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    return f32(bits >> 8) / 16777216;
}

// Waves that each push along their own crests. Their sum swirls like a liquid, and has no drains.
fn flow(at: vec2f) -> vec2f {
    var sum = vec2f(0);
    for (var i = 1.0; i <= 6; i += 1) {
        let along = vec2f(cos(i * 2.4), sin(i * 2.4));
        let wave = sin(dot(at, along) * (2 + i * i * 0.55) + now.time * 0.35 * sqrt(i) + i * 5);
        sum += vec2f(-along.y, along.x) * wave / sqrt(i);
    }
    return sum;
}

fn born(index: u32) -> Particle {
    // They leave the ring at a few hundred places, which makes strands.
    let angle = 6.2832 * (f32(index % 300) + 0.2 * random(index)) / 300;
    let outward = vec2f(cos(angle), sin(angle));
    return Particle(outward * now.ring, outward * 0.5 * random(index + 1000000), 1);
}

@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&particles) {
        return;
    }
    var particle = particles[id.x];
    if particle.life <= 0 {
        particle = born(id.x);
    }

    let radius = length(particle.position);
    let outward = particle.position / radius * vec2f(0.42, 0.22);
    let to_pointer = now.pointer - particle.position;
    let wind = outward
        + flow(particle.position) * now.swirl * smoothstep(now.ring - 0.05, now.ring + 0.25, radius)
        + to_pointer * now.pull * 1.5 / (0.1 + length(to_pointer));

    // Some are heavier than others, and so slower to follow the wind.
    particle.velocity = mix(particle.velocity, wind, (3 + 9 * random(id.x + 2000000)) * now.dt);
    particle.position += particle.velocity * now.dt;
    particle.life -= now.dt / mix(0.4, 4.5, random(id.x + 3000000));
    particles[id.x] = particle;
}
