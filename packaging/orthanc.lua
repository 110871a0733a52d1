-- For Orthanc's option LuaScripts: copies each ophthalmic or secondary capture picture to the folder that Saccade watches.
local inbox = '/var/lib/saccade/inbox'
local modalities = { OP = true, XC = true, OT = true }

function OnStoredInstance(id, tags)
  if tags['Modality'] ~= nil and not modalities[tags['Modality']] then return end
  local draft = inbox .. '/' .. id .. '.part'
  local file = assert(io.open(draft, 'wb'))
  assert(file:write(RestApiGet('/instances/' .. id .. '/file')))
  assert(file:close())
  assert(os.rename(draft, inbox .. '/' .. id .. '.dcm'))
end
