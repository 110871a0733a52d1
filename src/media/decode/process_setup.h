#pragma once

namespace saccade {

/// For a process that analyses one photograph a thread. It stops OpenCV from starting threads of its own,
/// and has the allocator keep freed pictures, since fresh pages cost as much as the filters that fill them.
void prepare_for_pictures();

}  // namespace saccade
