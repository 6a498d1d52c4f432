<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS shares 0.5 MB of memory between processes, so it loses raw frames on a busy machine.
     Name this file in FASTRTPS_DEFAULT_PROFILES_FILE for whatever publishes pictures. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>frames</transport_id>
      <type>SHM</type>
      <segment_size>33554432</segment_size>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="walkguide" is_default_profile="true">
    <rtps>
      <userTransports>
        <transport_id>frames</transport_id>
      </userTransports>
    </rtps>
  </participant>
</profiles>
