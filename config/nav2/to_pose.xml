<!-- Walks to a goal. When there is no way, it waits and plans again until it is cancelled.
     It uses only what BehaviorTree.CPP 3 (Humble) and 4 (Jazzy) share, and 3 ignores BTCPP_format. -->
<root BTCPP_format="4" main_tree_to_execute="Walk">
  <BehaviorTree ID="Walk">
    <RetryUntilSuccessful num_attempts="-1">
      <Fallback>
        <PipelineSequence>
          <RateController hz="1.0">
            <ComputePathToPose goal="{goal}" path="{path}" planner_id="GridBased"/>
          </RateController>
          <Sequence>
            <FollowPath path="{path}" controller_id="FollowPath" goal_checker_id="near"/>
            <!-- Steer over the last step too, so that it is the guide that stops and says "arrived". -->
            <ForceSuccess>
              <Timeout msec="4000">
                <FollowPath path="{path}" controller_id="FollowPath" goal_checker_id="exact"/>
              </Timeout>
            </ForceSuccess>
            <!-- Done at once, unless a new goal came meanwhile. -->
            <FollowPath path="{path}" controller_id="FollowPath" goal_checker_id="near"/>
          </Sequence>
        </PipelineSequence>
        <!-- Marks that have left the camera's view are cleared by nothing else. -->
        <Delay delay_msec="2000">
          <Sequence>
            <ClearEntireCostmap service_name="local_costmap/clear_entirely_local_costmap"/>
            <ClearEntireCostmap service_name="global_costmap/clear_entirely_global_costmap"/>
            <AlwaysFailure/>
          </Sequence>
        </Delay>
      </Fallback>
    </RetryUntilSuccessful>
  </BehaviorTree>
</root>
